// A minimal Jupyter client. It signs and verifies messages independently of the kernel's code.
import { spawn } from 'node:child_process';
import { createHmac, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { vi } from 'vitest';
import { Dealer, Request, Subscriber } from 'zeromq';

const computeSignature = (key, parts) => createHmac('sha256', key).update(parts.join('')).digest('hex');

async function findFreePorts(count) {
  const servers = Array.from({ length: count }, () => createServer().listen(0, '127.0.0.1'));
  await Promise.all(servers.map(server => once(server, 'listening')));
  const ports = servers.map(server => server.address().port);
  await Promise.all(servers.map(server => once(server.close(), 'close')));
  return ports;
}

export const waitUntil = predicate => vi.waitUntil(predicate, { timeout: 50_000, interval: 2 });

/** Starts the built kernel in a temporary directory, as Jupyter does in a notebook's directory. */
export async function startKernel(nodeOptions = []) {
  const directory = mkdtempSync(join(tmpdir(), 'wcalc notebook '));
  const key = randomUUID();
  const [shell_port, control_port, iopub_port, stdin_port, hb_port] = await findFreePorts(5);
  const connection = { transport: 'tcp', ip: '127.0.0.1', key, shell_port, control_port, iopub_port, stdin_port, hb_port };
  writeFileSync(join(directory, 'connection.json'), JSON.stringify({ ...connection, signature_scheme: 'hmac-sha256' }));
  const command = [...nodeOptions, resolve('dist/cli.js'), 'kernel', 'start', 'connection.json'];
  const child = spawn(process.execPath, command, { cwd: directory, stdio: 'inherit' });
  const exited = once(child, 'exit');

  const options = { linger: 0, reconnectInterval: 10 };
  const sockets = {
    shell: new Dealer(options),
    control: new Dealer(options),
    iopub: new Subscriber(options),
    hb: new Request(options),
  };
  for (const [name, socket] of Object.entries(sockets)) socket.connect(`tcp://127.0.0.1:${connection[`${name}_port`]}`);
  sockets.iopub.subscribe();
  const received = [];
  for (const channel of ['shell', 'control', 'iopub'])
    void (async () => {
      for await (const frames of sockets[channel]) {
        const [signature, ...parts] = frames.slice(-5).map(String);
        if (signature !== computeSignature(key, parts)) throw new Error('The kernel sent a message with an invalid signature.');
        const [header, parent, , content] = parts.map(part => JSON.parse(part));
        received.push({ channel, type: header.msg_type, parent: parent.msg_id, content });
      }
    })();

  async function send(type, content, { channel = 'shell', signingKey = key } = {}) {
    const id = randomUUID();
    const parts = [{ msg_id: id, msg_type: `${type}_request`, version: '5.3' }, {}, {}, content].map(part =>
      JSON.stringify(part),
    );
    await sockets[channel].send(['<IDS|MSG>', computeSignature(signingKey, parts), ...parts]);
    const getMessages = () => received.filter(({ parent }) => parent === id);
    const waitForReply = () => waitUntil(() => getMessages().find(message => message.channel === channel)?.content);
    const getOutputs = () => getMessages().filter(message => message.channel === 'iopub' && message.type !== 'status');
    async function waitUntilIdle() {
      await waitUntil(() => getMessages().some(message => message.content.execution_state === 'idle'));
      const allOutputs = getOutputs().filter(message => message.type !== 'execute_input');
      return {
        ...(await waitForReply()),
        allOutputs,
        outputs: allOutputs.slice(allOutputs.findLastIndex(message => message.type === 'clear_output') + 1),
      };
    }
    return { getMessages, waitForReply, getOutputs, waitUntilIdle };
  }
  const sendAndWait = async (...request) => (await send(...request)).waitUntilIdle();

  // A subscriber misses messages published before its subscription is established.
  while (!received.some(({ channel }) => channel === 'iopub')) await (await send('kernel_info', {})).waitForReply();
  return {
    directory,
    child,
    exited,
    sockets,
    send,
    sendAndWait,
    executeCell: (code, settings = {}) => sendAndWait('execute', { code, ...settings }),
    async stop() {
      child.kill();
      await exited;
      for (const socket of Object.values(sockets)) socket.close();
      rmSync(directory, { recursive: true });
    },
  };
}
