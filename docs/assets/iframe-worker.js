// A page opened from disk may not start a Worker, which the search needs. This one runs the
// script in a hidden frame instead. The theme would otherwise fetch such a shim from the web.
if (location.protocol === "file:") {
  window.Worker = class extends EventTarget {
    constructor(url) {
      super();
      const frame = document.createElement("iframe");
      frame.hidden = true;
      document.body.append(frame);
      this.scope = frame.contentWindow;
      const load = (src) =>
        new Promise((onload) => {
          const script = Object.assign(document.createElement("script"), { src, onload });
          this.scope.document.head.append(script);
        });
      this.scope.importScripts = (...urls) => Promise.all(urls.map(load));
      this.scope.postMessage = (data) => this.dispatchEvent(new MessageEvent("message", { data }));
      this.ready = load(new URL(url, location.href).href);
    }

    postMessage(data) {
      this.ready.then(() => this.scope.dispatchEvent(new MessageEvent("message", { data })));
    }
  };
}
