/** In a search for a fix: which edits are on, and how often the call may still ask. */
final class LjSwitches {
    private static final Error OUT_OF_FUEL = new Error("the call does not end");
    private static byte[] request = new byte[1 << 16];
    private static int fuel = Integer.MAX_VALUE;

    static void set(byte[] bytes) {
        request = bytes;
        fuel = java.nio.ByteBuffer.wrap(bytes).order(java.nio.ByteOrder.LITTLE_ENDIAN).getInt();
    }

    static int at(int which) {
        if (--fuel < 0) {
            throw OUT_OF_FUEL;
        }
        return request[4 + which];
    }
}
