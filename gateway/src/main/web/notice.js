// What the page says while it has no desktop to show.

const STEPS = ['Pending', 'Queued', 'Starting', 'Running'];

const OPENS_ITSELF = 'The desktop opens here the moment it is ready. You can also close this tab and come back.';

const WAITING = {
  Pending: 'Submitting the job',
  Queued: 'Waiting in the queue',
  Starting: 'Starting the desktop',
};

// For each last state: its mood, its headline, and the advice and the verb for its owner.
const ENDINGS = {
  Completed: ['calm', 'The session has ended', 'To run it again:', 'restart'],
  Stopped: ['calm', 'The session has been stopped', 'To run it again:', 'restart'],
  Failed: ['trouble', 'The session has failed', 'To see its output:', 'logs'],
  Deleted: ['calm', 'The session has ended'],
  Restarted: ['calm', 'This run has ended', 'For the new link:', 'open'],
  Replaced: ['calm', 'This link has been withdrawn', 'For the new link:', 'open'],
};

export const INCOMPLETE = {
  mood: 'calm',
  headline: 'This link is not complete',
  message: "A session's link ends in #token= and a long key.",
  advice: 'To get one:',
  verb: 'open',
};

// Null when the desktop is there to be seen.
export function noticeFor({ state, condition }, desktop) {
  if (condition === 'refused') {
    return {
      mood: 'trouble',
      headline: 'This link does not open the session',
      message: 'The run may have ended, or its links may have been replaced.',
      advice: 'Its owner gets the present link, or the reason, with:',
      verb: 'open',
    };
  }
  if (state && state.phase in ENDINGS) {
    const [mood, headline, advice, verb] = ENDINGS[state.phase];
    return { mood, headline, message: state.message, ...(state.control && { advice, verb }) };
  }
  if (state?.phase === 'Suspended') {
    return { mood: 'calm', headline: 'The session is suspended', message: state.message, advice: 'It goes on here when Slurm resumes it.' };
  }
  if (desktop.connected) return null;
  if (condition === 'busy') {
    return { headline: 'Waiting for a turn', message: 'This session has too many viewers, or too many wrong links came from your address.' };
  }
  if (condition === 'lost') {
    return { headline: 'Reconnecting', message: 'The gateway does not answer. That does not end the session, and this page keeps trying.' };
  }
  if (state && state.phase in WAITING) {
    return { headline: WAITING[state.phase], message: state.message, step: STEPS.indexOf(state.phase), advice: OPENS_ITSELF };
  }
  if (state && !state.desktop) {
    return { mood: 'calm', headline: 'There is no desktop to show', message: state.message };
  }
  return {
    headline: desktop.wasConnected ? 'Reconnecting' : 'Connecting',
    message: desktop.unreachable ? `The gateway cannot reach ${state.node}. This page keeps trying.` : '',
  };
}

export function timeLeft(millis) {
  const seconds = Math.floor(millis / 1000);
  const minutes = Math.floor(seconds / 60);
  const hours = Math.floor(minutes / 60);
  if (hours >= 48) return `${Math.floor(hours / 24)} d ${hours % 24} h left`;
  if (hours > 0) return `${hours} h ${minutes % 60} min left`;
  return minutes >= 10 ? `${minutes} min left` : `${minutes}:${String(seconds % 60).padStart(2, '0')} left`;
}
