package dev.augur.agent.weave;

import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.AdviceAdapter;
import org.objectweb.asm.commons.Method;

/** Puts one hook's calls into a method. */
final class HookedMethod extends AdviceAdapter {
  static final Type HOOKS = Type.getType(Hooks.class);
  private static final Method ENTER = Method.getMethod("Object enter(int, Object, Object)");
  private static final Method EXIT = Method.getMethod("void exit(Object, boolean)");
  private static final Method LABEL = Method.getMethod("String label(Object, String, boolean)");
  private static final Method RUN = Method.getMethod("void run(Runnable)");

  private final Hook hook;
  private final Label body = new Label();

  /** The local variable that holds what {@link Hooks#enter} gave, or -1. */
  private int entered = -1;

  HookedMethod(Hook hook, MethodVisitor next, int access, String name, String descriptor) {
    super(ASM9, next, access, name, descriptor);
    this.hook = hook;
  }

  @Override
  protected void onMethodEnter() {
    if (hook == Hook.PREPARE || hook == Hook.SEND_TEXT) {
      loadThis();
      loadArg(0);
      push(hook == Hook.PREPARE);
      invokeStatic(HOOKS, LABEL);
      storeArg(0);
    } else if (hook != Hook.POOL_LOOP) {
      push(hook.ordinal());
      loadThis();
      Type[] arguments = getArgumentTypes();
      if (arguments.length > 0 && arguments[0].getSort() == Type.OBJECT) {
        loadArg(0);
      } else {
        push((String) null);
      }
      invokeStatic(HOOKS, ENTER);
      entered = newLocal(Type.getType(Object.class));
      storeLocal(entered);
      mark(body);
    }
  }

  @Override
  public void visitMethodInsn(
      int opcode, String owner, String name, String descriptor, boolean isInterface) {
    if (hook == Hook.POOL_LOOP && owner.equals("java/lang/Runnable")) {
      invokeStatic(HOOKS, RUN);
    } else {
      super.visitMethodInsn(opcode, owner, name, descriptor, isInterface);
    }
  }

  @Override
  protected void onMethodExit(int opcode) {
    if (entered >= 0 && opcode != ATHROW) {
      exit(false);
    }
  }

  @Override
  public void visitMaxs(int maxStack, int maxLocals) {
    if (entered >= 0) {
      Label handler = mark();
      // Declared last, so that the method's own handlers come first.
      mv.visitTryCatchBlock(body, handler, handler, null);
      visitFrame(F_NEW, 0, new Object[0], 1, new Object[] {"java/lang/Throwable"});
      exit(true);
      throwException();
    }
    super.visitMaxs(maxStack, maxLocals);
  }

  private void exit(boolean threw) {
    loadLocal(entered);
    push(threw);
    invokeStatic(HOOKS, EXIT);
  }
}
