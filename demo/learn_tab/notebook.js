/** Work that lasts through a reload and through opening another link. Where a browser refuses storage, the URL holds it. */
function notebook(key, storage) {
  const name = `seqsg2sl.learn.1.${key}`;
  function all() {
    try {
      return Object(JSON.parse(window[storage].getItem(name)));
    } catch {
      return Object(studio.state.get(key));
    }
  }
  function keep(values) {
    try {
      window[storage].setItem(name, JSON.stringify(values));
    } catch {
      studio.state.set(key, values);
    }
  }
  return { all, get: (id) => all()[id], set: (id, value) => keep({ ...all(), [id]: value }), clear: () => keep({}) };
}
