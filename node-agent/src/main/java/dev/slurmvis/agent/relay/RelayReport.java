package dev.slurmvis.agent.relay;

/**
 * What the relay tells the agent, as one line.
 *
 * @param serverPort the loopback port that pvserver dials
 * @param port the port for clients; in a reverse connection, the loopback port for the ssh line
 * @param version ParaView's, once a client could connect; {@link #NOT_YET} before
 */
public record RelayReport(int serverPort, int port, String version, boolean connected) {
    public static final String FORM = "\\d{1,5} \\d{1,5} (-|\\d{1,3}\\.\\d{1,3}) (true|false)";
    static final String NOT_YET = "-";

    public static RelayReport parse(String line) {
        String[] word = line.split(" ", -1);
        return new RelayReport(
                Integer.parseInt(word[0]), Integer.parseInt(word[1]), word[2], Boolean.parseBoolean(word[3]));
    }

    public boolean isReady() {
        return !version.equals(NOT_YET);
    }

    String line() {
        return serverPort + " " + port + " " + version + " " + connected + "\n";
    }
}
