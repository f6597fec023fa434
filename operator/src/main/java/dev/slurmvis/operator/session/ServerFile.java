package dev.slurmvis.operator.session;

import dev.slurmvis.api.Endpoints;
import dev.slurmvis.api.Plan;
import dev.slurmvis.operator.lifecycle.Observation;

/** Writes the {@code .pvsc} file from which a ParaView client learns a server and its id. */
final class ServerFile {
    private ServerFile() {}

    /** Names of Kubernetes objects need no escaping in XML. */
    static String of(Observation.Identity session, Plan.ParaView paraview, int connectId) {
        boolean reverse = paraview.mode() == Plan.ParaView.Mode.Reverse;
        return """
                <Servers>
                  <Server name="%s" resource="%s://localhost:%d" timeout="%d">
                    <ManualStartup>
                      <Options>
                        <Option name="PV_CONNECT_ID" label="Connect id" readonly="true">
                          <Range type="int" min="1" max="%d" step="1" default="%d"/>
                        </Option>
                      </Options>
                    </ManualStartup>
                  </Server>
                </Servers>
                """.formatted(
                        session.name(),
                        reverse ? "csrc" : "cs",
                        Endpoints.ParaView.LOCAL_PORT,
                        reverse ? -1 : 60,
                        Integer.MAX_VALUE,
                        connectId);
    }
}
