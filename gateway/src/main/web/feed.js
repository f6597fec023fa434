// The session's state, as the gateway sends it. The socket is opened again for as long as the link is good.
import { link, Retry } from './link.js';

const REFUSED = 4401;
const REVOKED = 4410;
const TOO_MANY = 4429;

export class Feed {
  state = null;
  // connecting, open, lost or busy; and, for good, refused or over.
  condition = 'connecting';

  #onChange;
  #socket;
  #retry = new Retry();
  #clockOffset = 0;

  constructor(onChange) {
    this.#onChange = onChange;
  }

  open() {
    this.#socket = link.socket('events');
    this.#socket.onmessage = ({ data }) => {
      this.state = JSON.parse(data);
      this.#clockOffset = this.state.now - Date.now();
      this.#retry.reset();
      this.#become('open');
    };
    this.#socket.onclose = ({ code }) => {
      if (code === REFUSED || code === REVOKED) {
        this.#become(code === REFUSED ? 'refused' : 'over');
      } else {
        this.#retry.later(() => this.open());
        this.#become(code === TOO_MANY ? 'busy' : 'lost');
      }
    };
  }

  get dead() {
    return this.condition === 'refused' || this.condition === 'over';
  }

  get millisLeft() {
    return this.state?.endsAt && !this.dead ? Math.max(0, this.state.endsAt - Date.now() - this.#clockOffset) : null;
  }

  resize(width, height) {
    if (this.condition === 'open') this.#socket.send(`resize ${width}x${height}`);
  }

  #become(condition) {
    this.condition = condition;
    this.#onChange();
  }
}
