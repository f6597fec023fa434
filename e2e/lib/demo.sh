# shellcheck shell=bash
# The shortest way to see a session.

demo() {
  local tunnel port password url link picture=$ROOT/e2e/target/demo.png
  up
  step "Applying examples/glxgears.yaml as Alice" open_demo_session
  tunnel=$(demo_status .endpoints.vnc.tunnel.openssh)
  port=$(demo_status .endpoints.vnc.port)
  password=$(demo_secret password)
  url=$(demo_status .endpoints.web.url)
  link="$url#token=$(demo_secret token)"
  VNC_PASSWORD=$password step "Taking a screenshot through the ssh tunnel" run_java viewer.Screenshot "$tunnel" "$picture"
  echo
  kubectl --namespace alice get vis glxgears
  cat <<END

The screenshot is $picture

For a VNC viewer on this machine, open the tunnel that the session's status names, with the lab's keys:
  ssh -F $ACCESS/ssh_config ${tunnel#ssh }
Then point a VNC viewer at localhost:$port. The password is $password

If your screen is on another machine, also run this there:
  ssh -N -L $port:localhost:$port -L 8000:$(cut -d / -f 3 <<<"$url") $(id -un)@$(uname -n)
and put localhost:8000 in place of the address in the link below.

To end the session:  e2e/lab kubectl -n alice delete vis glxgears
To remove the lab:   e2e/lab down

Open the desktop in this machine's browser:
  $link
END
}

demo_status() { kubectl --namespace alice get vis glxgears --output "jsonpath={.status$1}"; }

demo_secret() { kubectl --namespace alice get secret "$(demo_status .secretName)" --output "jsonpath={.data.$1}" | base64 -d; }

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
