package dev.slurmvis.rfb;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Closeable;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ProtocolException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Duration;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One viewer's connection, for use by one thread. It shares the desktop with other viewers. After an {@link
 * IOException} its place in the stream is unknown, so close it.
 */
public final class RfbClient implements Closeable {
    public static final int LEFT_BUTTON = 1;
    public static final int MIDDLE_BUTTON = 2;
    public static final int RIGHT_BUTTON = 4;

    private static final int SET_PIXEL_FORMAT = 0;
    private static final int SET_ENCODINGS = 2;
    private static final int UPDATE_REQUEST = 3;
    private static final int KEY_EVENT = 4;
    private static final int POINTER_EVENT = 5;
    private static final int CLIENT_CUT_TEXT = 6;

    private static final int UPDATE = 0;
    private static final int BELL = 2;
    private static final int SERVER_CUT_TEXT = 3;

    private static final int RAW = 0;
    private static final int DESKTOP_SIZE = -223;

    /** 32 bits, depth 24, little-endian, true colour, 0xRRGGBB: what X servers hold, so nothing is converted. */
    private static final byte[] PIXEL_FORMAT = {32, 24, 0, 1, 0, -1, 0, -1, 0, -1, 16, 8, 0, 0, 0, 0};

    private static final long MAX_PIXELS = 8192L * 8192;
    private static final int MAX_NAME = 4096;
    private static final int MAX_CLIPBOARD = 1 << 20;

    private final Wire wire;
    private final DataOutputStream out;
    private final String name;
    private Area screen;
    private boolean resized;
    private @Nullable String clipboard;

    private RfbClient(Wire wire) throws IOException {
        this.wire = wire;
        this.out = wire.out();
        out.writeBoolean(true); // Shared: other viewers stay connected.
        out.flush();
        this.screen = screen(wire.u16(), wire.u16());
        wire.bytes(PIXEL_FORMAT.length);
        this.name = new String(wire.counted("desktop name", MAX_NAME), UTF_8);

        begin(SET_PIXEL_FORMAT, 3);
        out.write(PIXEL_FORMAT);
        begin(SET_ENCODINGS, 1);
        out.writeShort(2);
        out.writeInt(RAW);
        out.writeInt(DESKTOP_SIZE);
        out.flush();
    }

    /**
     * Connects and logs in.
     *
     * @param timeout the limit for connecting, for logging in, and for each later call that waits for the server
     * @throws PasswordRefusedException if the password is wrong
     * @throws ProtocolException if the peer is no VNC server, or would let a viewer in without a password
     */
    public static RfbClient connect(InetSocketAddress address, String password, Duration timeout) throws IOException {
        Wire wire = Wire.open(address, timeout);
        try {
            Handshake.logIn(wire, password);
            return new RfbClient(wire);
        } catch (IOException | RuntimeException e) {
            wire.close();
            throw e;
        }
    }

    /** The screen's width, as of the login or the last capture. */
    public int width() {
        return screen.width();
    }

    /** The screen's height, as of the login or the last capture. */
    public int height() {
        return screen.height();
    }

    public String name() {
        return name;
    }

    /** The whole screen, at its current size. */
    public Frame capture() throws IOException {
        return capture(UnaryOperator.identity());
    }

    /** A part of the screen, which must lie within it. */
    public Frame capture(int x, int y, int width, int height) throws IOException {
        return capture(whole -> new Area(x, y, width, height));
    }

    /** Waits for the screen's next change, as a viewer does. Returns one pixel's new colour, or -1 if it was not sent. */
    public int awaitChange(int x, int y) throws IOException {
        wire.restartClock();
        request(screen, true);
        var canvas = new Canvas(new Area(x, y, 1, 1));
        int type;
        do {
            type = readMessage(canvas);
        } while (type != UPDATE);
        return canvas.isComplete() ? canvas.frame().pixel(0, 0) : -1;
    }

    /** Moves the pointer, holding down the buttons in the mask, such as {@link #LEFT_BUTTON}. */
    public void pointer(int x, int y, int buttons) throws IOException {
        begin(POINTER_EVENT, 0);
        out.writeByte(buttons);
        out.writeShort(x);
        out.writeShort(y);
        out.flush();
    }

    public void click(int x, int y) throws IOException {
        pointer(x, y, 0);
        pointer(x, y, LEFT_BUTTON);
        pointer(x, y, 0);
    }

    /** Presses or releases one of the {@link Keys}. */
    public void key(int keysym, boolean down) throws IOException {
        begin(KEY_EVENT, 0);
        out.writeBoolean(down);
        out.writeShort(0);
        out.writeInt(keysym);
        out.flush();
    }

    /** Presses and releases one of the {@link Keys}. */
    public void key(int keysym) throws IOException {
        key(keysym, true);
        key(keysym, false);
    }

    public void type(String text) throws IOException {
        for (int codePoint : text.codePoints().toArray()) {
            key(Keys.of(codePoint));
        }
    }

    /** Sets the desktop's clipboard. The protocol carries Latin-1 only. */
    public void sendClipboard(String text) throws IOException {
        if (!ISO_8859_1.newEncoder().canEncode(text)) {
            throw new IllegalArgumentException("The VNC clipboard holds Latin-1 text only");
        }
        begin(CLIENT_CUT_TEXT, 3);
        out.writeInt(text.length());
        out.writeBytes(text);
        out.flush();
    }

    /** The text that the desktop copied since the last call; waits for one if there is none. */
    public String receiveClipboard() throws IOException {
        wire.restartClock();
        while (clipboard == null) {
            readMessage(new Canvas(new Area(0, 0, 0, 0)));
        }
        String text = clipboard;
        clipboard = null;
        return text;
    }

    @Override
    public void close() throws IOException {
        wire.close();
    }

    private Frame capture(UnaryOperator<Area> partOfScreen) throws IOException {
        wire.restartClock();
        while (true) {
            Area area = partOfScreen.apply(screen);
            if (!screen.contains(area)) {
                throw new IllegalArgumentException(area + " is not within the screen of " + width() + "x" + height());
            }
            request(area, false);
            var canvas = new Canvas(area);
            resized = false;
            while (!resized && !canvas.isComplete()) {
                readMessage(canvas);
            }
            if (!resized) {
                return canvas.frame();
            }
        }
    }

    private void request(Area area, boolean changesOnly) throws IOException {
        begin(UPDATE_REQUEST, 0);
        out.writeBoolean(changesOnly);
        out.writeShort(area.x());
        out.writeShort(area.y());
        out.writeShort(area.width());
        out.writeShort(area.height());
        out.flush();
    }

    private int readMessage(Canvas canvas) throws IOException {
        int type = wire.u8();
        switch (type) {
            case UPDATE -> {
                wire.bytes(1);
                for (int left = wire.u16(); left > 0; left--) {
                    readRectangle(canvas);
                }
            }
            case BELL -> {}
            case SERVER_CUT_TEXT -> {
                wire.bytes(3);
                clipboard = new String(wire.counted("clipboard", MAX_CLIPBOARD), ISO_8859_1);
            }
            default -> throw new ProtocolException("The VNC server sent a message of unknown type " + type);
        }
        return type;
    }

    private void readRectangle(Canvas canvas) throws IOException {
        var area = new Area(wire.u16(), wire.u16(), wire.u16(), wire.u16());
        int encoding = wire.s32();
        switch (encoding) {
            case RAW -> readPixels(area, canvas);
            case DESKTOP_SIZE -> {
                screen = screen(area.width(), area.height());
                resized = true;
            }
            default -> throw new ProtocolException("The VNC server used encoding " + encoding + " unasked");
        }
    }

    private void readPixels(Area area, Canvas canvas) throws IOException {
        if (!screen.contains(area)) {
            throw new ProtocolException("The VNC server sent pixels outside its screen: " + area);
        }
        int[] row = new int[area.width()];
        for (int y = area.y(); y < area.bottom(); y++) {
            ByteBuffer.wrap(wire.bytes(row.length * Integer.BYTES))
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .asIntBuffer()
                    .get(row);
            canvas.paint(area.x(), y, row);
        }
    }

    private void begin(int type, int padding) throws IOException {
        out.writeByte(type);
        out.write(new byte[padding]);
    }

    private static Area screen(int width, int height) throws ProtocolException {
        if (width == 0 || height == 0 || (long) width * height > MAX_PIXELS) {
            throw new ProtocolException("The VNC server claims a screen of " + width + "x" + height);
        }
        return new Area(0, 0, width, height);
    }
}
