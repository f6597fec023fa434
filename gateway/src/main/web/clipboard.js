// Joins the browser's clipboard to the desktop's.

const MAX_BYTES = 1 << 20;
const INSERT = 0xff63;

// x11vnc hands the bytes to programs as they are, and programs ask for UTF-8. noVNC takes each character for a byte.
const encode = (text) => Array.from(new TextEncoder().encode(text), (byte) => String.fromCharCode(byte)).join('');

function decode(bytes) {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(Uint8Array.from(bytes, (byte) => byte.charCodeAt(0)));
  } catch {
    return bytes; // Latin-1, as the protocol has it.
  }
}

function pasteKey(event) {
  if (event.key === 'Insert') return event.shiftKey ? INSERT : null;
  const pastes = (event.ctrlKey || event.metaKey) && !event.altKey && event.key.toLowerCase() === 'v';
  return pastes ? event.key.charCodeAt(0) : null;
}

export class Clipboard {
  // What the desktop holds.
  text = '';

  #desktop;
  #complain;
  // What the browser's clipboard held when it was last seen or set.
  #local = null;
  // The paste key, while it is held back.
  #held = null;

  // The catcher is a text field out of sight: browsers paste only into something editable.
  constructor(screen, catcher, desktop, complain) {
    this.#desktop = desktop;
    this.#complain = complain;

    // noVNC would swallow the key, and the browser would then not hand over its clipboard. So the key is held back
    // until the paste event has been and gone. That needs no permission, and works without TLS.
    screen.addEventListener('keydown', (event) => {
      const keysym = pasteKey(event);
      if (keysym) {
        event.stopPropagation();
        this.#held = { keysym, code: event.code };
        catcher.focus();
        // With nothing to paste there may be no event.
        setTimeout(() => this.#release());
      }
    }, { capture: true });

    catcher.addEventListener('paste', (event) => {
      event.preventDefault();
      const text = event.clipboardData.getData('text/plain');
      // An unchanged clipboard must not overwrite what has been copied on the desktop since.
      if (text && text !== this.#local) {
        this.#local = text;
        this.send(text);
      }
      this.#release();
    });

    // A key that comes up before the timer has run must still reach noVNC, or it would stay down on the desktop.
    catcher.addEventListener('keyup', (event) => {
      this.#release();
      screen.querySelector('canvas')?.dispatchEvent(new KeyboardEvent('keyup', event));
    });
  }

  #release() {
    if (this.#held) {
      this.#desktop.press(this.#held.keysym, this.#held.code);
      this.#held = null;
      this.#desktop.focus();
    }
  }

  send(text) {
    const bytes = encode(text.replaceAll('\r\n', '\n'));
    if (bytes.length > MAX_BYTES) {
      this.#complain("That is too much text for the desktop's clipboard, which holds 1 MiB.");
    } else {
      this.text = text;
      this.#desktop.paste(bytes);
    }
  }

  received(bytes) {
    const text = (this.text = decode(bytes));
    // Browsers allow this only over TLS, and some not even then. The dialog has the text in any case.
    navigator.clipboard?.writeText(text).then(() => (this.#local = text), () => {});
  }
}
