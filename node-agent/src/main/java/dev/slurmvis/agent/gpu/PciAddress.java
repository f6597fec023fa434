package dev.slurmvis.agent.gpu;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Where a GPU sits on the bus. */
public record PciAddress(long domain, int bus, int device, int function) {
    private static final Pattern HEX =
            Pattern.compile("(\\p{XDigit}{4,8}):(\\p{XDigit}{2}):(\\p{XDigit}{2})\\.([0-7])");

    /** Reads NVML's spelling or sysfs's. */
    public static PciAddress parse(String text) {
        Matcher part = HEX.matcher(text);
        if (!part.matches()) {
            throw new IllegalArgumentException("\"" + text + "\" is not a PCI address");
        }
        return new PciAddress(
                Long.parseLong(part.group(1), 16),
                Integer.parseInt(part.group(2), 16),
                Integer.parseInt(part.group(3), 16),
                Integer.parseInt(part.group(4)));
    }

    /** Xorg reads decimal numbers only, and wants the domain after the bus. */
    public String xorgBusId() {
        return "PCI:%d@%d:%d:%d".formatted(bus, domain, device, function);
    }
}
