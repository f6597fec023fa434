# shellcheck shell=bash
# The shortest way to see a session.

demo() {
  local tunnel port password picture=$ROOT/e2e/target/demo.png
  up
  step "Applying examples/glxgears.yaml as Alice" open_demo_session
  tunnel=$(demo_status .endpoints.vnc.tunnel.openssh)
  port=$(demo_status .endpoints.vnc.port)
  password=$(kubectl --namespace alice get secret "$(demo_status .secretName)" --output 'jsonpath={.data.password}' | base64 -d)
  VNC_PASSWORD=$password step "Taking a screenshot through the ssh tunnel" run_java viewer.Screenshot "$tunnel" "$picture"
  echo
  kubectl --namespace alice get vis glxgears
  cat <<END

The screenshot is $picture

To connect from this machine, open the tunnel that the session's status names, with the lab's keys:
  ssh -F $ACCESS/ssh_config ${tunnel#ssh }
Then point a VNC viewer at localhost:$port. The password is $password

If your screen is on another machine, also run this there:
  ssh -N -L $port:localhost:$port $(id -un)@$(uname -n)

To end the session:  e2e/lab kubectl -n alice delete vis glxgears
To remove the lab:   e2e/lab down
END
}

demo_status() { kubectl --namespace alice get vis glxgears --output "jsonpath={.status$1}"; }

open_demo_session() {
  local deadline=$((SECONDS + 3 * LAB_PATIENCE)) manifest=(--namespace alice --filename "$ROOT/examples/glxgears.yaml")
  # A session that has finished stays finished, so an earlier demo's must go.
  kubectl delete "${manifest[@]}" --ignore-not-found --timeout 90s
  kubectl --as alice apply "${manifest[@]}"
  # `kubectl wait` would sit out its whole timeout on a session that has failed.
  until [[ $(demo_status .phase) =~ Running|Completed|Failed ]] || ((SECONDS > deadline)); do sleep 0.2; done
  demo_status .message
  [[ $(demo_status .phase) == Running ]]
}
