// The page's state lives in the URL's fragment, which no server sees: #v=1&tab=learn&lesson=merging&build=~PACKED
// A short plain string is written as it is; any other value is JSON, deflated, in base64url, after a "~".

const LINK_VERSION = "1";
const LONGEST_LINK = 2000; // what mail and chat programs pass on whole
const LARGEST_STATE = 2 ** 20; // bytes, unpacked

async function pack(value) {
  if (typeof value === "string" && /^[\w.-]{1,60}$/.test(value)) return value;
  const deflated = new Blob([JSON.stringify(value)]).stream().pipeThrough(new CompressionStream("deflate"));
  const text = await toBase64(await new Response(deflated).blob());
  return `~${text.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

async function unpack(text) {
  if (!text.startsWith("~")) return text;
  let size = 0;
  const bounded = new TransformStream({
    transform: (chunk, stream) => ((size += chunk.length) > LARGEST_STATE ? stream.error() : stream.enqueue(chunk)),
  });
  const deflated = fromBase64(text.slice(1).replaceAll("-", "+").replaceAll("_", "/"));
  return new Response(deflated.stream().pipeThrough(new DecompressionStream("deflate")).pipeThrough(bounded)).json();
}

/** A link that opens with exactly these values, or null if it would be too long. */
async function linkTo(values) {
  const parts = await Promise.all(Object.entries(values).map(async ([key, value]) => `${key}=${await pack(value)}`));
  const link = `${location.href.split("#")[0]}#${[`v=${LINK_VERSION}`, ...parts].join("&")}`;
  return link.length <= LONGEST_LINK ? link : null;
}

/** Storage that lasts through a reload. A browser may refuse it, in a frame or when full; the URL then has to do. */
function stored(key, value, storage = "sessionStorage") {
  try {
    if (value === undefined) return JSON.parse(window[storage].getItem(`seqsg2sl.${key}`));
    window[storage].setItem(`seqsg2sl.${key}`, JSON.stringify(value));
  } catch {
    return null;
  }
}

const state = {
  values: {},

  /** Read the URL. After a reload the stored values stand in for it, as they may be newer, or too large for it. */
  async load() {
    const kept = stored("state");
    const reloaded = performance.getEntriesByType("navigation")[0]?.type === "reload";
    if (kept && (reloaded || kept.hash === location.hash)) return void (this.values = kept.values);
    const { v: version = LINK_VERSION, ...packed } = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
    if (version !== LINK_VERSION) return studio.toast("This link was made by a newer version of the studio.", "bad");
    for (const [key, text] of Object.entries(packed)) {
      await unpack(text).then(
        (value) => (this.values[key] = value),
        () => studio.toast("Part of this link is cut off, damaged or too large, so that part was not opened.", "bad"),
      );
    }
  },

  get(key) {
    return this.values[key];
  },

  /** Keep a JSON value under `key`, or forget it if it is null or undefined. */
  set(key, value) {
    if (value == null) delete this.values[key];
    else this.values[key] = structuredClone(value);
    this.keep();
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.writeUrl(), 200);
  },

  keep() {
    stored("state", this.leaving ? null : { hash: location.hash, values: this.values });
  },

  /** Another link was entered in the address bar: start again from it. */
  follow() {
    this.leaving = true;
    this.keep();
    location.reload();
  },

  async writeUrl() {
    const timer = this.timer;
    const link = (await linkTo(this.values)) ?? (await linkTo({ tab: this.values.tab }));
    if (timer !== this.timer || this.leaving) return;
    history.replaceState(history.state, "", link);
    this.keep();
  },
};
