// A relay on loopback, whose connections can really be slowed, stalled and cut.

const net = require("node:net");

class Relay {
  /** `latency` delays each reply. While `stalls`, nothing passes; while `losesReplies`, only requests do. */
  static async before(t, server) {
    const relay = Object.assign(new Relay(), { latency: 0, stalls: false, refuses: false, losesReplies: false, sockets: new Set() });
    const listener = net.createServer((near) => relay.#join(near, server.port));
    await new Promise((resume) => listener.listen(0, "127.0.0.1", resume));
    t.after(() => (relay.cut(), listener.close()));
    return Object.assign(relay, { url: `http://127.0.0.1:${listener.address().port}` });
  }

  #join(near, port) {
    if (this.refuses) return near.destroy();
    const far = net.connect(port, "127.0.0.1");
    const later = (act) => setTimeout(act, this.latency);
    near.on("data", (bytes) => this.stalls || far.write(bytes)).on("close", () => far.end());
    far.on("data", (bytes) => this.stalls || this.losesReplies || later(() => near.write(bytes))).on("close", () => later(() => near.end()));
    for (const socket of [near, far]) this.sockets.add(socket.on("error", () => {}));
  }

  /** Ends every connection, and takes no more. */
  cut() {
    this.refuses = true;
    for (const socket of this.sockets) socket.destroy();
    this.sockets.clear();
  }

  /** New connections work. Those that lost some bytes are ended. */
  mend() {
    this.cut();
    this.stalls = this.refuses = this.losesReplies = false;
  }
}

module.exports = { Relay };
