import java.lang.reflect.*;
import java.nio.file.*;

/** Calls solve(grid, strategy, false) of the class that it is given, and writes what came of it. */
public class CoastguardLauncher {
    static byte[] spare = new byte[4_000_000]; // room to report a heap that stays full

    public static void main(String[] words) throws Exception {
        String outcome;
        try {
            outcome = "answer " + solve(Class.forName(words[0]), words[1], words[2]);
        } catch (Throwable error) {
            spare = null;
            for (int depth = 0; depth < 10 && error.getCause() != null; depth++) {
                error = error.getCause();
            }
            outcome = "error " + error;
            for (StackTraceElement call : error.getStackTrace()) {
                outcome += "\n\tat " + call.getFileName() + " " + call.getLineNumber();
            }
        }
        Files.write(Paths.get(words[3]), outcome.getBytes("UTF-8"));
        Runtime.getRuntime().halt(0); // without waiting for any thread that it left
    }

    static Object solve(Class<?> owner, String grid, String strategy) throws Exception {
        for (Class<?> each = owner; each != null; each = each.getSuperclass()) {
            for (Method method : each.getDeclaredMethods()) {
                Class<?>[] types = method.getParameterTypes();
                if (method.getName().equals("solve") && types.length == 3
                        && types[0] == String.class && types[1] == String.class) {
                    method.setAccessible(true);
                    boolean isStatic = Modifier.isStatic(method.getModifiers());
                    Object self = isStatic ? null : make(owner);
                    return method.invoke(self, grid, strategy, false);
                }
            }
        }
        throw new NoSuchMethodException("solve(String, String, boolean) in " + owner.getName());
    }

    static Object make(Class<?> owner) throws Exception {
        Constructor<?> constructor = owner.getDeclaredConstructor();
        constructor.setAccessible(true);
        return constructor.newInstance();
    }
}
