// Written by `hardwon install opencode`, which replaces any change made here.
import { execFile } from "node:child_process";

const COMMAND: string[] = [];
const TIMEOUT_MS = 30_000;

export const Hardwon = async ({ client, directory }: any) => {
  const parents = new Map<string, string>();
  const answers = new Map<string, string>();
  const commands = new Map<string, string>();
  const settings = new Map<string, object>();
  const reminders = new Map<string, string>();
  const interrupted = new Set<string>();
  let unawaited: Promise<unknown> = Promise.resolve();
  let sentBack: Promise<unknown> = Promise.resolve();

  // Any fault gives an empty answer, so that the turn goes on.
  async function send(session: string, event: string, fields: object): Promise<any> {
    const parent = parents.get(session);
    const place = { session_id: parent ?? session, agent_id: parent && session, cwd: directory };
    try {
      const output = await new Promise<string>((resolve) => {
        const options = { timeout: TIMEOUT_MS };
        const hook = execFile(COMMAND[0], COMMAND.slice(1), options, (_, said) => resolve(said));
        hook.stdin?.on("error", () => {});
        hook.stdin?.end(JSON.stringify({ hook_event_name: event, ...place, ...fields }));
      });
      const { systemMessage: message, hookSpecificOutput: answer, reason } = JSON.parse(output || "{}");
      if (message) client.tui.showToast({ body: { message, variant: "info" } }).catch(() => {});
      return answer ?? { reason };
    } catch {
      return {};
    }
  }

  // OpenCode doesn't wait for its events' handlers, so the next prompt and the exit do.
  function sendInTurn(session: string, event: string, fields: object) {
    unawaited = unawaited.then(async () => {
      const { reason: text } = await send(session, event, fields);
      const body = { ...settings.get(session), parts: [{ type: "text", text, synthetic: true }] };
      if (text) sentBack = client.session.prompt({ path: { id: session }, body }).catch(() => {});
    });
  }

  return {
    // A custom command's text is not the user's. Only its name and its arguments were typed.
    "command.execute.before": async ({ sessionID, command, arguments: given }: any) => {
      commands.set(sessionID, `/${command} ${given ?? ""}`.trim());
    },

    "chat.message": async ({ sessionID }: any, { message, parts }: any) => {
      const typed = parts.filter((part: any) => part.type === "text" && !part.synthetic);
      const prompt = commands.get(sessionID) ?? typed.map((part: any) => part.text).join("\n");
      if (!typed.length && !commands.has(sessionID)) return;
      commands.delete(sessionID);
      interrupted.delete(sessionID);
      settings.set(sessionID, { agent: message.agent, model: message.model });
      await unawaited;
      const { additionalContext: text } = await send(sessionID, "UserPromptSubmit", { prompt });
      const id = `${parts.at(-1)?.id ?? `prt_${message.id}`}h`;
      if (text) parts.push({ id, sessionID, messageID: message.id, type: "text", text, synthetic: true });
    },

    "tool.execute.before": async ({ tool, sessionID, callID }: any, { args }: any) => {
      const answer = await send(sessionID, "PreToolUse", { tool_name: tool, tool_input: args });
      if (answer.permissionDecisionReason) throw new Error(answer.permissionDecisionReason);
      if (answer.additionalContext) reminders.set(callID, answer.additionalContext);
    },

    "tool.execute.after": async ({ tool, sessionID, callID, args }: any, result: any) => {
      const call = { tool_name: tool, tool_input: args };
      const answer = result?.metadata?.exit
        ? await send(sessionID, "PostToolUseFailure", { ...call, error: result.output })
        : await send(sessionID, "PostToolUse", call);
      const texts = [reminders.get(callID), answer.additionalContext].filter(Boolean);
      reminders.delete(callID);
      if (typeof result?.output === "string") result.output = [result.output, ...texts].join("\n");
    },

    event: async ({ event: { type, properties } }: any) => {
      const { info, part, sessionID } = properties ?? {};
      if (type === "session.created" && info.parentID) {
        parents.set(info.id, parents.get(info.parentID) ?? info.parentID);
      } else if (type === "message.part.updated" && part.type === "text" && part.time?.end) {
        answers.set(part.sessionID, part.text);
      } else if (type === "session.error" || (type === "message.updated" && info.error)) {
        interrupted.add(sessionID ?? info?.sessionID);
      } else if (type === "session.compacted") {
        sendInTurn(sessionID, "PostCompact", {});
      } else if (type === "session.idle" && answers.has(sessionID) && !parents.has(sessionID)) {
        const ending = { last_assistant_message: answers.get(sessionID), is_interrupt: interrupted.has(sessionID) };
        sendInTurn(sessionID, "Stop", ending);
        answers.delete(sessionID);
      }
    },

    dispose: async () => {
      await unawaited;
      await sentBack;
      await unawaited;
    },
  };
};
