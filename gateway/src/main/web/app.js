// Ties the page together. Whatever comes from the session or the link is only ever set as textContent.
import { Clipboard } from './clipboard.js';
import { Desktop } from './desktop.js';
import { Feed } from './feed.js';
import { link } from './link.js';
import { INCOMPLETE, noticeFor, timeLeft } from './notice.js';

const SHORT_TIME = 10 * 60 * 1000;
const RESIZE_PAUSE = 200;

const $ = (id) => document.getElementById(id);
const screen = $('screen');
const feed = new Feed(render);
const desktop = new Desktop(screen, {
  connected() {
    render();
    focusDesktop();
    askForSize();
  },
  disconnected: render,
  copied: (bytes) => clipboard.received(bytes),
});
const clipboard = new Clipboard(screen, $('paste-catcher'), desktop, toast);

function render() {
  const state = feed.dead ? null : feed.state;
  // A job that is suspended, or is saving its work before it ends, keeps the connection that it has.
  desktop.want(Boolean(state && (state.desktop || desktop.connected)), state?.control);
  showNotice(link.complete ? noticeFor(feed, desktop) : INCOMPLETE);
  document.body.classList.toggle('watching', !state?.control);
  $('tools').hidden = !state;
  $('view-only').hidden = !state || state.control;
  const gpus = state?.gpus.length > 1 ? `${state.gpus.length} × ${state.gpus[0]}` : state?.gpus[0];
  $('details').textContent = [state?.node, gpus, state?.job && `job ${state.job}`].filter(Boolean).join('  ·  ');
  showTime();
}

function showNotice(notice) {
  $('notice').hidden = !notice;
  screen.inert = Boolean(notice);
  document.title = [notice?.headline, link.name, 'slurmvis'].filter(Boolean).join(' · ');
  if (!notice) return;
  $('notice').dataset.mood = notice.mood ?? 'waiting';
  $('headline').textContent = notice.headline;
  $('message').textContent = notice.message;
  $('advice').textContent = notice.advice ?? '';
  $('command').hidden = !notice.verb;
  $('command').textContent = link.command(notice.verb);
  $('steps').hidden = notice.step === undefined;
  [...$('steps').children].forEach((step, index) => (step.ariaCurrent = index === notice.step ? 'step' : null));
}

function showTime() {
  const left = feed.millisLeft;
  $('time-left').hidden = left === null;
  $('time-left').textContent = timeLeft(left);
  $('time-left').classList.toggle('short', left < SHORT_TIME);
}

function toast(text) {
  $('toast').textContent = text;
  $('toast').hidden = false;
  setTimeout(() => ($('toast').hidden = true), 6000);
}

function focusDesktop() {
  if (!document.querySelector('dialog[open]')) desktop.focus();
}

// Size

function askForSize() {
  if (desktop.connected && feed.state.control && $('fit').ariaPressed === 'true') {
    feed.resize(screen.clientWidth, screen.clientHeight);
  }
}

let resizing;
new ResizeObserver(() => {
  clearTimeout(resizing);
  resizing = setTimeout(askForSize, RESIZE_PAUSE);
}).observe(screen);

$('fit').ariaPressed = localStorage.getItem('fit') ?? 'true';
$('fit').onclick = () => {
  $('fit').ariaPressed = String($('fit').ariaPressed !== 'true');
  localStorage.setItem('fit', $('fit').ariaPressed);
  askForSize();
  focusDesktop();
};

$('full-screen').hidden = !document.fullscreenEnabled;
$('full-screen').onclick = () =>
  document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();
document.onfullscreenchange = () => {
  $('full-screen').ariaPressed = String(Boolean(document.fullscreenElement));
  // Where the browser can, Escape, Ctrl+W and Alt+Tab go to the desktop too. The lock acts only in full screen.
  navigator.keyboard?.lock().catch(() => {});
  focusDesktop();
};

// Quality

$('quality').value = localStorage.getItem('quality') ?? 'balanced';
desktop.quality = $('quality').value || 'balanced';
$('quality').onchange = () => {
  desktop.quality = $('quality').value;
  localStorage.setItem('quality', $('quality').value);
};

// Dialogs

for (const dialog of document.querySelectorAll('dialog')) {
  dialog.querySelector('[data-close]').onclick = () => dialog.close();
  dialog.onclose = focusDesktop;
}

$('open-clipboard').onclick = () => {
  $('clipboard-text').value = clipboard.text;
  $('clipboard').showModal();
  $('clipboard-text').select();
};
$('send-clipboard').onclick = () => {
  clipboard.send($('clipboard-text').value);
  $('clipboard').close();
};

$('open-share').onclick = () => {
  $('share-link').value = link.withToken(feed.state.viewToken);
  $('rotate').textContent = link.command('share --rotate');
  $('copy-link').textContent = 'Copy link';
  $('share').showModal();
  $('share-link').select();
};
$('copy-link').onclick = () => {
  $('share-link').select();
  // Unlike navigator.clipboard, this works without TLS too.
  $('copy-link').textContent = document.execCommand('copy') ? 'Copied' : 'Press Ctrl+C';
};

// The desktop takes every key, Tab included, so one key leads out of it and back.
document.addEventListener('keydown', (event) => {
  if (event.key !== 'F8' || event.shiftKey || event.ctrlKey || event.altKey) return;
  event.preventDefault();
  event.stopPropagation();
  if ($('toolbar').contains(document.activeElement)) focusDesktop();
  else $('quality').focus();
}, { capture: true });

if (link.name) $('name').textContent = `${link.namespace} / ${link.name}`;
setInterval(showTime, 1000);
render();
if (link.complete) feed.open();
