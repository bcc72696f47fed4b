// Calls a Java solution on the judge's boards. The protocol is in solution/driver/wire.rs.
// It uses no lambdas, because their first use slows the JVM's start.

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.ref.Reference;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.charset.StandardCharsets;
import java.util.List;

final class LjDriver {
    private static OutputStream answers;
    private static Method method;
    private static Constructor<?> constructor;

    public static void main(String[] args) throws Throwable {
        DataInputStream requests = new DataInputStream(new BufferedInputStream(new FileInputStream("/dev/fd/3")));
        answers = new FileOutputStream("/dev/fd/4");
        send("hello");
        Space space = "space".equals(System.getenv("LJ_GAUGE")) ? new Space() : null;
        if (!load(args[0], args[1])) {
            return;
        }
        send("ready");
        for (int request; (request = requests.read()) >= 0; ) {
            int rows = Integer.reverseBytes(requests.readInt());
            int cols = Integer.reverseBytes(requests.readInt());
            byte[] cells = new byte[rows * cols];
            requests.readFully(cells);
            if (request == 'w') {
                LjSwitches.set(cells);
                continue;
            }
            try {
                answer(request, cells, cols, space);
            } catch (InvocationTargetException error) {
                sendError(error.getCause());
            }
        }
    }

    private static boolean load(String className, String name) throws IOException, ClassNotFoundException {
        Class<?> owner = Class.forName(className);
        try {
            method = methodOf(owner, name);
            method.setAccessible(true);
            if (!Modifier.isStatic(method.getModifiers())) {
                constructor = constructorOf(owner);
            }
            return true;
        } catch (NoSuchMethodException error) {
            send("unfit", method == null ? "It has to take one int[][]." : "Its class needs a constructor that takes nothing.");
            return false;
        }
    }

    /** The class's own method, or the nearest that it inherits. */
    private static Method methodOf(Class<?> owner, String name) throws NoSuchMethodException {
        for (Class<?> type = owner; type != null; type = type.getSuperclass()) {
            try {
                return type.getDeclaredMethod(name, int[][].class);
            } catch (NoSuchMethodException error) {
                continue;
            }
        }
        return owner.getMethod(name, int[][].class);
    }

    /** That of an inner class takes an instance of the class around it. */
    private static Constructor<?> constructorOf(Class<?> type) throws NoSuchMethodException {
        boolean isInner = type.isMemberClass() && !Modifier.isStatic(type.getModifiers());
        Constructor<?> found = isInner ? type.getDeclaredConstructor(type.getDeclaringClass()) : type.getDeclaredConstructor();
        found.setAccessible(true);
        return found;
    }

    private static Object create(Constructor<?> maker) throws ReflectiveOperationException {
        if (maker.getParameterCount() == 0) {
            return maker.newInstance();
        }
        return maker.newInstance(create(constructorOf(maker.getDeclaringClass().getDeclaringClass())));
    }

    private static int[][] board(byte[] cells, int cols) {
        return fill(new int[cells.length / cols][cols], cells, cols);
    }

    private static int[][] fill(int[][] board, byte[] cells, int cols) {
        for (int i = 0; i < cells.length; i++) {
            board[i / cols][i % cols] = cells[i];
        }
        return board;
    }

    /** As on LeetCode, each board gets a new instance. */
    private static Object call(int[][] board) throws ReflectiveOperationException {
        return method.invoke(constructor == null ? null : create(constructor), (Object) board);
    }

    private static void answer(int request, byte[] cells, int cols, Space space) throws Exception {
        long held = request == 'm' ? space.held(cells) : 0;
        long figure = request == 'm' ? space.peak(cells, cols) : 0;
        int[][] board = board(cells, cols);
        long start = request == 't' ? ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() : 0;
        Object result = call(board);
        if (request == 't') {
            figure = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() - start;
        }
        send("answer", encode(board), encode(result), Long.toString(figure), Long.toString(held));
    }

    private static Object asArray(Object value) {
        if (value instanceof List) {
            return ((List<?>) value).toArray();
        }
        return value != null && value.getClass().isArray() ? value : null;
    }

    private static String encode(Object result) {
        Object rows = asArray(result);
        if (rows == null) {
            return result == null ? "" : "!a value of type ".concat(result.getClass().getSimpleName());
        }
        StringBuilder out = new StringBuilder();
        for (int r = 0; r < Array.getLength(rows); r++) {
            Object row = asArray(Array.get(rows, r));
            if (row == null) {
                return "!an array with something other than a row in it";
            }
            for (int c = 0, count = Array.getLength(row); c < count; c++) {
                if (row instanceof int[] && ((int[]) row)[c] >>> 1 == 0) {
                    out.append((char) ('0' + ((int[]) row)[c]));
                } else {
                    encodeCell(Array.get(row, c), out);
                }
            }
            out.append('/');
        }
        return out.length() == 0 ? "!an empty array" : out.toString();
    }

    private static void encodeCell(Object cell, StringBuilder out) {
        double value = cell instanceof Number ? ((Number) cell).doubleValue() : -1;
        if (value == 0 || value == 1) {
            out.append(value == 0 ? '0' : '1');
        } else if (cell instanceof Boolean) {
            out.append((Boolean) cell ? 't' : 'f');
        } else {
            out.append('<').append(String.valueOf(cell).replace('>', ')')).append('>');
        }
    }

    private static void sendError(Throwable error) throws IOException {
        StringBuilder trace = new StringBuilder(error.toString());
        StackTraceElement[] frames = error.getStackTrace();
        for (int i = 0; i < frames.length && i < 40; i++) {
            trace.append("\n    at ").append(frames[i]);
        }
        send(error instanceof OutOfMemoryError ? "memory" : "error", error.toString(), trace.toString());
    }

    private static void send(String... fields) throws IOException {
        for (int i = 0; i < fields.length; i++) {
            fields[i] = fields[i].replace('\t', ' ').replace('\n', '\u001f');
        }
        System.out.flush();
        answers.write(String.join("\t", fields).concat("\n").getBytes(StandardCharsets.UTF_8));
    }

    /** Finds what is live during a call by collecting from a second thread, so garbage does not count. */
    private static final class Space implements Runnable {
        private static final int SAMPLES = 12;
        private final com.sun.management.ThreadMXBean threads = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
        private MemoryPoolMXBean oldGeneration;
        private final long beforeLoading;
        private volatile boolean calling;
        private volatile long most;
        private volatile int samples;

        Space() {
            for (MemoryPoolMXBean pool : ManagementFactory.getMemoryPoolMXBeans()) {
                if (pool.getName().contains("Tenured")) {
                    oldGeneration = pool;
                }
            }
            allocated();
            beforeLoading = live();
        }

        private long live() {
            System.gc();
            return oldGeneration.getUsage().getUsed();
        }

        private long allocated() {
            return threads.getThreadAllocatedBytes(Thread.currentThread().getId());
        }

        long held(byte[] cells) {
            return Math.max(0, live() - beforeLoading - cells.length);
        }

        long peak(byte[] cells, int cols) throws Exception {
            // All calls get one board, because the solution may keep hold of it.
            int[][] board = board(cells, cols);
            long first = live();
            long start = allocated();
            call(board);
            // All that was allocated bounds the peak, and settles it when it is little.
            long total = allocated() - start;
            // What the first call left in a field is part of every later baseline.
            long kept = Math.max(0, live() - first);
            long peak = 0;
            samples = 0;
            for (int round = 0; total > 4096 && samples < SAMPLES && round < 500; round++) {
                fill(board, cells, cols);
                Thread sampler = new Thread(this);
                long before = live();
                most = 0;
                calling = true;
                sampler.start();
                try {
                    call(board);
                } finally {
                    calling = false;
                }
                sampler.join();
                peak = Math.max(peak, most - before);
            }
            Reference.reachabilityFence(board);
            return samples < SAMPLES ? total : kept + peak;
        }

        @Override
        public void run() {
            for (long pause = 200_000; calling; pause += pause / 4) {
                java.util.concurrent.locks.LockSupport.parkNanos(pause);
                long now = live();
                if (calling) {
                    most = Math.max(most, now);
                    samples++;
                }
            }
        }
    }
}
