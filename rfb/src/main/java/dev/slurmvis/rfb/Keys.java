package dev.slurmvis.rfb;

/** X11 keysyms, by which RFB names keys. */
public final class Keys {
    public static final int BACKSPACE = 0xFF08;
    public static final int TAB = 0xFF09;
    public static final int RETURN = 0xFF0D;
    public static final int ESCAPE = 0xFF1B;
    public static final int LEFT = 0xFF51;
    public static final int UP = 0xFF52;
    public static final int RIGHT = 0xFF53;
    public static final int DOWN = 0xFF54;
    public static final int SHIFT = 0xFFE1;
    public static final int CONTROL = 0xFFE3;
    public static final int ALT = 0xFFE9;

    private static final int UNICODE = 0x01000000;

    private Keys() {}

    /** The key that types a character. */
    public static int of(int codePoint) {
        return switch (codePoint) {
            case '\b' -> BACKSPACE;
            case '\t' -> TAB;
            case '\n' -> RETURN;
            default -> codePoint <= 0xFF ? codePoint : UNICODE | codePoint;
        };
    }
}
