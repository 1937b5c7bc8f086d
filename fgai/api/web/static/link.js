// The websocket to fgai. It connects again by itself.

export const link = new EventTarget();
const RETRY_MS = 1000, SILENT_MS = 3000, MAX_BYTES = 1e6;
const pending = new Map();
let socket, silence, count = 0;

export function connect() {
  socket = new WebSocket(`ws://${location.host}/socket`);
  socket.onopen = () => link.dispatchEvent(new Event("open"));
  socket.onmessage = ({ data }) => {
    const message = JSON.parse(data);
    clearTimeout(silence);  // a bridge that is suspended closes nothing
    silence = setTimeout(() => link.dispatchEvent(new Event("lost")), SILENT_MS);
    if (message.frame) return link.dispatchEvent(new CustomEvent("frame", { detail: message }));
    const { resolve, reject } = pending.get(message.reply);
    pending.delete(message.reply);
    if ("error" in message) reject(new Error(message.error));
    else resolve(message.data);
  };
  socket.onclose = () => {
    for (const { reject } of pending.values()) reject(new Error("fgai has stopped answering."));
    pending.clear();
    link.dispatchEvent(new Event("lost"));
    setTimeout(connect, RETRY_MS);
  };
}

export function ask(op, parts = {}) {
  return new Promise((resolve, reject) => {
    if (socket?.readyState !== WebSocket.OPEN) throw new Error("fgai is not running. Start it again.");
    const text = `${++count} ${JSON.stringify({ op, ...parts })}`;
    if (new Blob([text]).size >= MAX_BYTES) throw new Error("This is too large for the page. Split it.");
    pending.set(count, { resolve, reject });
    socket.send(text);
  });
}

// A line, or the same as an object.
export async function command(line) {
  const reply = await ask("command", { line: typeof line === "string" ? line : JSON.stringify(line) });
  if (!reply.ok) throw new Error(reply.text);
  return reply;
}
