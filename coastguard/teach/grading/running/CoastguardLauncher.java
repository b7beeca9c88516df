import java.io.PrintStream;
import java.lang.reflect.*;
import java.util.Base64;

/** Calls a method of a class several times, and says what came of each call, on one line each. */
public class CoastguardLauncher {
    static byte[] spare = new byte[4_000_000]; // room to report a heap that stays full
    static PrintStream answers = System.out;

    /** The words are the class, the method, how often to call it, and any grid and strategy. */
    public static void main(String[] words) throws Exception {
        System.setOut(System.err);
        say("ready ");
        try {
            // In a JUnit test the strings are literals, so `strategy == "BF"` works there.
            Object[] arguments = words.length == 3
                ? new Object[0] : new Object[] {words[3].intern(), words[4].intern(), false};
            for (int call = 0; call < Integer.parseInt(words[2]); call++) {
                say("answer " + call(Class.forName(words[0]), words[1], arguments));
            }
        } catch (Throwable error) {
            spare = null;
            for (int depth = 0; depth < 10 && error.getCause() != null; depth++) {
                error = error.getCause();
            }
            String outcome = "error " + error;
            for (StackTraceElement call : error.getStackTrace()) {
                outcome += "\n\tat " + call.getFileName() + " " + call.getLineNumber();
            }
            say(outcome);
        }
        Runtime.getRuntime().halt(0); // without waiting for any thread that it left
    }

    static void say(String text) throws Exception {
        answers.println("coastguard " + Base64.getEncoder().encodeToString(text.getBytes("UTF-8")));
        answers.flush();
    }

    static Object call(Class<?> owner, String name, Object[] arguments) throws Exception {
        for (Class<?> each = owner; each != null; each = each.getSuperclass()) {
            for (Method method : each.getDeclaredMethods()) {
                Class<?>[] types = method.getParameterTypes();
                if (method.getName().equals(name) && types.length == arguments.length
                        && (types.length == 0 || types[0] == String.class && types[1] == types[0])) {
                    method.setAccessible(true);
                    boolean isStatic = Modifier.isStatic(method.getModifiers());
                    return method.invoke(isStatic ? null : make(owner), arguments);
                }
            }
        }
        throw new NoSuchMethodException(name + " in " + owner.getName());
    }

    static Object make(Class<?> owner) throws Exception {
        Constructor<?> constructor = owner.getDeclaredConstructor();
        constructor.setAccessible(true);
        return constructor.newInstance();
    }
}
