import net from "node:net";

/** `listening` is all that can be said of an unknown protocol; `other` means that something else holds the port. */
export type PortState = "confirmed" | "listening" | "other" | "closed";

interface Handshake {
  /** Absent where the server speaks first. */
  greeting?: string;
  reply: RegExp;
}

const PATIENCE_MS = 2000;
const LOOPBACK = ["127.0.0.1", "::1"];

/** Bytes are written as Latin-1. None of these logs in or changes anything. */
const HANDSHAKES: Record<string, Handshake> = {
  // An SSLRequest, which is answered with one letter.
  postgres: { greeting: "\0\0\0\x08\x04\xd2\x16\x2f", reply: /^[SN]$/ },
  redis: { greeting: "PING\r\n", reply: /^(?:\+PONG|-(?:NOAUTH|DENIED|LOADING|NOPERM))/ },
  // A packet header, then protocol version 10 or an error.
  mysql: { reply: /^[\s\S]{2}\0\0(?:\n\d+\.|\xff)/ },
  memcached: { greeting: "version\r\n", reply: /^VERSION / },
  amqp: { greeting: "AMQP\0\0\0\0", reply: /^AMQP/ },
  smtp: { reply: /^220[ -]/ },
  http: { greeting: "HEAD / HTTP/1.0\r\nHost: localhost\r\n\r\n", reply: /^HTTP\/\d/ },
};

/** What holds a loopback port. */
export async function checkPort(port: number, protocol: string | undefined): Promise<PortState> {
  const handshake = HANDSHAKES[protocol ?? ""];
  for (const host of LOOPBACK) {
    const state = await greet(host, port, handshake);
    if (state !== "closed") return state;
  }
  return "closed";
}

export function isUp(state: PortState): boolean {
  return state === "confirmed" || state === "listening";
}

export function describePort(state: PortState, protocol: string | undefined): string {
  const descriptions: Record<PortState, string> = {
    confirmed: `listening, and answers the ${protocol} handshake`,
    listening: "listening",
    other: `listening, but does not answer the ${protocol} handshake`,
    closed: "nothing listens",
  };
  return descriptions[state];
}

function greet(host: string, port: number, handshake: Handshake | undefined): Promise<PortState> {
  return new Promise((resolve) => {
    let state: PortState = "closed";
    let received = "";
    const socket = net.connect({ host, port, signal: AbortSignal.timeout(PATIENCE_MS) }).setEncoding("latin1");
    socket.on("connect", () => {
      state = handshake ? "other" : "listening";
      if (!handshake) socket.destroy();
      else if (handshake.greeting) socket.write(handshake.greeting, "latin1");
    });
    socket.on("data", (text: string) => {
      received += text;
      if (handshake?.reply.test(received)) state = "confirmed";
      if (state === "confirmed" || received.length >= 16) socket.destroy();
    });
    socket.on("error", () => socket.destroy());
    socket.on("close", () => resolve(state));
  });
}
