package dev.augur.agent.weave;

import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** Tells the agent before each call that a test's code makes, which may enter the application. */
final class TestMethod extends MethodVisitor {
  TestMethod(MethodVisitor next) {
    super(Opcodes.ASM9, next);
  }

  @Override
  public void visitMethodInsn(
      int opcode, String owner, String name, String descriptor, boolean isInterface) {
    // An interface of the JDK's may have the application behind it, as with Runnable.
    if (isInterface || !owner.startsWith("java/")) {
      super.visitMethodInsn(
          Opcodes.INVOKESTATIC, HookedMethod.HOOKS.getInternalName(), "testCalls", "()V", false);
    }
    super.visitMethodInsn(opcode, owner, name, descriptor, isInterface);
  }
}
