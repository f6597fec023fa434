// The link that opened this page: which session it names, and its token.

const CONNECT_TIMEOUT = 8000;

const [, , namespace, name] = location.pathname.split('/');
const path = `/s/${namespace}/${name}`;

// The token leaves the address bar, where a shared screen would show it. The tab keeps it for a reload.
const given = new URLSearchParams(location.hash.slice(1)).get('token');
if (given) {
  sessionStorage.setItem(path, given);
  history.replaceState(null, '', path);
}
const token = sessionStorage.getItem(path);

// A new link to the same session differs only in its fragment, which loads nothing by itself.
addEventListener('hashchange', () => location.reload());

export const link = {
  namespace,
  name,
  complete: Boolean(name && token),

  withToken: (other) => `${location.origin}${path}#token=${other}`,

  command: (verb) => (name ? `kubectl vis ${verb} ${name} -n ${namespace}` : 'kubectl vis start'),

  socket(purpose) {
    const socket = new WebSocket(`${location.origin.replace('http', 'ws')}${path}/${purpose}`);
    // An address that answers nothing would be waited for for minutes, and no other socket tried meanwhile.
    const deadline = setTimeout(() => socket.close(), CONNECT_TIMEOUT);
    socket.addEventListener('open', () => {
      clearTimeout(deadline);
      socket.send(token);
    });
    return socket;
  },
};

// Pauses that grow, and differ between pages, so that a gateway that comes back is not met by all of them at once.
export class Retry {
  #failures = 0;
  #timer;

  later(action) {
    const pause = Math.min(3000, 200 * 2 ** this.#failures++);
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, pause * (0.5 + Math.random() / 2));
  }

  reset() {
    this.#failures = 0;
    clearTimeout(this.#timer);
  }
}
