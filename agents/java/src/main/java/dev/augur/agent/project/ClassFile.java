package dev.augur.agent.project;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** What a class file says about its source, and reflection does not. */
final class ClassFile extends ClassVisitor {
  private final Map<String, Integer> firstLines = new HashMap<>();
  private String source = "";

  private ClassFile() {
    super(Opcodes.ASM9);
  }

  /** Empty for a class that was made at run time. */
  static ClassFile of(Class<?> type) {
    ClassFile file = new ClassFile();
    try (InputStream bytes =
        type.getResourceAsStream("/" + type.getName().replace('.', '/') + ".class")) {
      if (bytes != null) {
        new ClassReader(bytes).accept(file, ClassReader.SKIP_FRAMES);
      }
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
    return file;
  }

  String source() {
    return source;
  }

  /** 0 if the class has no code for the method. */
  int firstLine(String name, String descriptor) {
    return firstLines.getOrDefault(name + descriptor, 0);
  }

  @Override
  public void visitSource(@Nullable String name, @Nullable String debug) {
    source = name == null ? "" : name;
  }

  @Override
  public MethodVisitor visitMethod(
      int access,
      String name,
      String descriptor,
      @Nullable String signature,
      String @Nullable [] exceptions) {
    return new MethodVisitor(api) {
      @Override
      public void visitLineNumber(int line, Label start) {
        firstLines.merge(name + descriptor, line, Math::min);
      }
    };
  }
}
