package dev.slurmvis.gateway.relay;

import io.netty.buffer.ByteBuf;
import java.net.ProtocolException;
import java.util.Set;

/** Splits what a viewer sends into messages, and passes on those that it may send. An unknown one is an error. */
final class ViewerMessages {
    /** libvncserver hangs up on more. */
    static final int MAX_CLIPBOARD = 1 << 20;

    static final int SET_PIXEL_FORMAT = 0;
    static final int SET_ENCODINGS = 2;
    static final int UPDATE_REQUEST = 3;
    static final int KEY = 4;
    static final int POINTER = 5;
    static final int CLIPBOARD = 6;
    static final int SET_DESKTOP_SIZE = 251;

    private static final Set<Integer> WATCHING = Set.of(SET_PIXEL_FORMAT, SET_ENCODINGS, UPDATE_REQUEST);
    private static final int INCOMPLETE = Integer.MAX_VALUE;

    /** Hears of a viewer's wish for another size. */
    interface SizeListener {
        void asked(int width, int height);
    }

    private final boolean control;
    private final SizeListener sizes;

    ViewerMessages(boolean control, SizeListener sizes) {
        this.control = control;
        this.sizes = sizes;
    }

    void forward(ByteBuf bytes, Dialect.Line line) throws ProtocolException {
        while (bytes.isReadable()) {
            int at = bytes.readerIndex();
            int type = bytes.getUnsignedByte(at);
            int length = length(type, bytes, at);
            if (!bytes.isReadable(length)) {
                return;
            }
            if (control && type == SET_DESKTOP_SIZE) {
                // x11vnc still gets it: it declines, and viewers ask for nothing more until they have an answer.
                sizes.asked(bytes.getUnsignedShort(at + 2), bytes.getUnsignedShort(at + 4));
            }
            if (control || WATCHING.contains(type)) {
                line.toNode(bytes.copy(at, length));
            }
            bytes.skipBytes(length);
        }
    }

    private static int length(int type, ByteBuf bytes, int at) throws ProtocolException {
        return switch (type) {
            case SET_PIXEL_FORMAT -> 20;
            case SET_ENCODINGS -> bytes.isReadable(4) ? 4 + 4 * bytes.getUnsignedShort(at + 2) : INCOMPLETE;
            case UPDATE_REQUEST -> 10;
            case KEY -> 8;
            case POINTER -> 6;
            case CLIPBOARD -> bytes.isReadable(8) ? 8 + clipboardLength(bytes.getInt(at + 4)) : INCOMPLETE;
            case SET_DESKTOP_SIZE -> bytes.isReadable(8) ? 8 + 16 * bytes.getUnsignedByte(at + 6) : INCOMPLETE;
            default -> throw new ProtocolException("a message of unknown type " + type);
        };
    }

    /** The extended clipboard gives its length as a negative number. */
    private static int clipboardLength(int declared) throws ProtocolException {
        if (declared > MAX_CLIPBOARD || declared < -MAX_CLIPBOARD) {
            throw new ProtocolException("a clipboard of more than " + MAX_CLIPBOARD + " bytes");
        }
        return Math.abs(declared);
    }
}
