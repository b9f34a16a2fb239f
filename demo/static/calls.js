// Calling a tab's Python functions through Gradio's queue.

const lanes = new Map(); // lane -> { newest: the last call made, running: the call at the server }
const busyCounts = new WeakMap();
const REFUSALS = {
  413: `One request may carry ${config.maxUpload / 2 ** 20} MB at most. The command line reads larger files.`,
  503: "The server is busy. Try again in a moment.",
};

async function request(name, parameters) {
  const root = new URL(window.gradio_config.root, location.href).pathname.replace(/\/$/, "");
  const address = `${location.origin}${root}/gradio_api/call/${config.heavy.includes(name) ? "heavy" : "light"}`;
  const body = JSON.stringify({ data: [name, JSON.stringify(parameters)] });
  if (body.length > config.maxUpload * 1.4) return { error: REFUSALS[413] };
  try {
    const joined = await fetch(address, { method: "POST", headers: { "Content-Type": "application/json" }, body });
    if (!joined.ok) return { error: REFUSALS[joined.status] ?? `The server refused the request (${joined.status}).` };
    const events = await (await fetch(`${address}/${(await joined.json()).event_id}`)).text();
    const complete = events.match(/^event: complete\ndata: (.*)$/m);
    return complete ? JSON.parse(JSON.parse(complete[1])[0]) : { error: "The server failed. Its log has the cause." };
  } catch {
    return { error: "The server cannot be reached. Your work is kept in this page." };
  }
}

/** Show `message` at the end of the element `at`, in place of any earlier one; with no message, clear it. */
function showError(at, message) {
  at.querySelector(":scope > .sg-error")?.remove();
  if (message) at.append(h("p", { class: "sg-error", role: "alert" }, message));
}

function countBusy(at, change) {
  busyCounts.set(at, (busyCounts.get(at) ?? 0) + change);
  fill(at, { "aria-busy": busyCounts.get(at) > 0 && "true" });
}

/**
 * Call the Python function `name` ("tab.function") with keyword `parameters`. Resolves to its result, or to null if it
 * failed or a newer call took its lane. Calls in a lane run one at a time, and those overtaken while waiting are not sent.
 * The element `at` shows that the call is busy, and then its error; without one, errors go to a toast.
 */
async function callPython(name, parameters = {}, { at, lane: key = name } = {}) {
  const lane = lanes.get(key) ?? lanes.set(key, {}).get(key);
  const turn = (lane.newest = {});
  if (at) countBusy(at, 1);
  await lane.running;
  const reply = lane.newest === turn && (await (lane.running = request(name, parameters)));
  if (at) countBusy(at, -1);
  if (lane.newest !== turn) return null;
  if (at) showError(at, reply.error);
  else if (reply.error) studio.toast(reply.error, "bad");
  return reply.result ?? null;
}
