package dev.augur.agent.weave;

import dev.augur.agent.project.ProjectClass;
import dev.augur.agent.support.Trouble;
import java.lang.instrument.ClassFileTransformer;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** Changes the classes that a {@link Hook} names, and the tests' own. It never reads the rest. */
public final class Weaver implements ClassFileTransformer {
  private final Map<String, List<Hook>> hooks = new HashMap<>();
  private final Map<ProtectionDomain, Boolean> holdsTests =
      Collections.synchronizedMap(new WeakHashMap<>());

  public Weaver() {
    for (Hook hook : Hook.values()) {
      for (String name : hook.classes()) {
        hooks.computeIfAbsent(name, unused -> new ArrayList<>()).add(hook);
      }
    }
  }

  @Override
  public byte @Nullable [] transform(
      @Nullable ClassLoader loader,
      @Nullable String name,
      @Nullable Class<?> redefined,
      @Nullable ProtectionDomain domain,
      byte[] bytes) {
    try {
      List<Hook> wanted = hooks.get(name);
      if (wanted == null && (loader == null || domain == null || !holdsTests(domain))) {
        return null;
      }
      ClassReader reader = new ClassReader(bytes);
      ClassWriter writer = new ClassWriter(reader, ClassWriter.COMPUTE_MAXS);
      Weaving weaving = new Weaving(writer, wanted == null ? List.of() : wanted);
      reader.accept(weaving, ClassReader.EXPAND_FRAMES);
      if (!weaving.unmatched.isEmpty()) {
        Trouble.report("does not know this version of " + reader.getClassName().replace('/', '.'));
      }
      return writer.toByteArray();
    } catch (RuntimeException failure) {
      Trouble.report("could not change " + name + ": " + failure);
      return null;
    }
  }

  /** Not computed under the map's lock, since that may load classes. */
  private boolean holdsTests(ProtectionDomain domain) {
    Boolean known = holdsTests.get(domain);
    if (known == null) {
      known = ProjectClass.holdsTests(domain);
      holdsTests.put(domain, known);
    }
    return known;
  }

  private static final class Weaving extends ClassVisitor {
    private final List<Hook> wanted;
    private final Set<Hook> unmatched = EnumSet.noneOf(Hook.class);

    /** A class without hooks is a test's. */
    Weaving(ClassVisitor next, List<Hook> wanted) {
      super(Opcodes.ASM9, next);
      this.wanted = wanted;
      unmatched.addAll(wanted);
    }

    @Override
    public MethodVisitor visitMethod(
        int access,
        String name,
        String descriptor,
        @Nullable String signature,
        String @Nullable [] exceptions) {
      MethodVisitor method = super.visitMethod(access, name, descriptor, signature, exceptions);
      if (wanted.isEmpty()) {
        return new TestMethod(method);
      }
      for (Hook hook : wanted) {
        if ((access & (Opcodes.ACC_STATIC | Opcodes.ACC_BRIDGE)) == 0
            && hook.methods().matcher(name + descriptor).matches()) {
          unmatched.remove(hook);
          method = new HookedMethod(hook, method, access, name, descriptor);
        }
      }
      return method;
    }
  }
}
