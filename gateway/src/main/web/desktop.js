// The picture: noVNC, connected for as long as there is a desktop.
import RFB from '@novnc/novnc';
import { link, Retry } from './link.js';

const UNREACHABLE = 4502;

// JPEG quality and compression effort, each from 0 to 9.
const QUALITIES = { fast: [3, 6], balanced: [7, 2], best: [9, 1] };

export class Desktop {
  connected = false;
  unreachable = false;
  wasConnected = false;

  #screen;
  #listener;
  #rfb = null;
  #retry = new Retry();
  #wanted = false;
  #control = false;
  #quality = 'balanced';

  constructor(screen, listener) {
    this.#screen = screen;
    this.#listener = listener;
  }

  want(wanted, control) {
    this.#control = control;
    if (wanted === this.#wanted) return;
    this.#wanted = wanted;
    this.#retry.reset();
    if (wanted) this.#connect();
    else this.#rfb?.disconnect();
  }

  set quality(name) {
    this.#quality = name;
    if (this.#rfb) [this.#rfb.qualityLevel, this.#rfb.compressionLevel] = QUALITIES[name];
  }

  focus() {
    this.#rfb?.focus({ preventScroll: true });
  }

  press(keysym, code) {
    this.#rfb?.sendKey(keysym, code);
  }

  paste(bytes) {
    this.#rfb?.clipboardPasteFrom(bytes);
  }

  #connect() {
    if (this.#rfb || !this.#wanted) return;
    const socket = link.socket('vnc');
    socket.addEventListener('close', ({ code }) => (this.unreachable = code === UNREACHABLE));
    const rfb = (this.#rfb = new RFB(this.#screen, socket));
    rfb.viewOnly = !this.#control;
    rfb.scaleViewport = true;
    rfb.background = 'none';
    this.quality = this.#quality;
    rfb.addEventListener('clipboard', ({ detail }) => this.#listener.copied(detail.text));
    rfb.addEventListener('connect', () => {
      this.connected = this.wasConnected = true;
      this.#retry.reset();
      this.#listener.connected();
    });
    rfb.addEventListener('disconnect', () => {
      this.#rfb = null;
      this.connected = false;
      this.#retry.later(() => this.#connect());
      this.#listener.disconnected();
    });
  }
}
