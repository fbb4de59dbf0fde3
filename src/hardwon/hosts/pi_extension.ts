// Written by `hardwon install pi`, which replaces any change made here.
import { execFile } from "node:child_process";

const COMMAND: string[] = [];
const TIMEOUT_MS = 30_000;

type Answer = { additionalContext?: string; permissionDecisionReason?: string; reason?: string };

// Any fault gives an empty answer, so that the turn goes on.
function send(ctx: any, event: string, fields: object): Promise<Answer> {
  const payload = {
    hook_event_name: event,
    session_id: ctx.sessionManager.getSessionId(),
    transcript_path: ctx.sessionManager.getSessionFile(),
    cwd: ctx.cwd,
    ...fields,
  };
  return new Promise((resolve) => {
    const hook = execFile(COMMAND[0], COMMAND.slice(1), { timeout: TIMEOUT_MS }, (_, output) => {
      try {
        const reply = JSON.parse(output || "{}");
        if (reply.systemMessage && ctx.hasUI) ctx.ui.notify(reply.systemMessage, "info");
        resolve(reply.hookSpecificOutput ?? reply);
      } catch {
        resolve({});
      }
    });
    hook.stdin?.on("error", () => {});
    hook.stdin?.end(JSON.stringify(payload));
  });
}

export default function (pi: any) {
  let input: { text: string; source: string } | undefined;
  let unfinished: string | undefined;
  const reminders = new Map<string, string>();

  async function brief(ctx: any, source: string) {
    const { additionalContext: briefing } = await send(ctx, "SessionStart", { source });
    if (briefing) pi.sendMessage({ customType: "hardwon", content: briefing, display: false });
  }

  pi.on("session_start", (_: any, ctx: any) => brief(ctx, "startup"));
  pi.on("session_compact", (_: any, ctx: any) => brief(ctx, "compact"));

  // What was typed, before a skill or a template is expanded, and whether a person typed it.
  // What is typed during a turn starts no new one, so it is heard here.
  pi.on("input", async (event: any, ctx: any) => {
    if (!event.streamingBehavior) {
      input = event;
      return;
    }
    const fields = { prompt: event.text, is_automatic: event.source === "extension" };
    const { additionalContext: card } = await send(ctx, "UserPromptSubmit", fields);
    const message = { customType: "hardwon", content: card, display: false };
    if (card) pi.sendMessage(message, { deliverAs: event.streamingBehavior });
  });

  pi.on("before_agent_start", async (event: any, ctx: any) => {
    const fields = { prompt: input?.text ?? event.prompt, is_automatic: input?.source === "extension" };
    input = unfinished = undefined;
    const { additionalContext: card } = await send(ctx, "UserPromptSubmit", fields);
    if (card) return { message: { customType: "hardwon", content: card, display: false } };
  });

  pi.on("agent_end", async (event: any, ctx: any) => {
    const last = event.messages.findLast((message: any) => message.role === "assistant");
    if (!last || ["aborted", "error"].includes(last.stopReason)) return;
    unfinished = (await send(ctx, "Stop", { last_assistant_message: last.content })).reason;
  });

  pi.on("agent_before_settle", (event: any) => {
    const entry = { type: "custom_message", customType: "hardwon", content: unfinished, display: false };
    unfinished = undefined;
    if (entry.content && event.outcome === "completed") return { continue: true, entries: [...event.entries, entry] };
  });

  pi.on("tool_call", async (event: any, ctx: any) => {
    const answer = await send(ctx, "PreToolUse", { tool_name: event.toolName, tool_input: event.input });
    if (answer.permissionDecisionReason) return { block: true, reason: answer.permissionDecisionReason };
    if (answer.additionalContext) reminders.set(event.toolCallId, answer.additionalContext);
  });

  pi.on("tool_result", async (event: any, ctx: any) => {
    const call = { tool_name: event.toolName, tool_input: event.input };
    const answer = event.isError
      ? await send(ctx, "PostToolUseFailure", { ...call, error: event.content })
      : await send(ctx, "PostToolUse", call);
    const text = [reminders.get(event.toolCallId), answer.additionalContext].filter(Boolean).join("\n");
    reminders.delete(event.toolCallId);
    if (text) return { content: [...event.content, { type: "text", text }] };
  });

  pi.on("session_shutdown", async (_: any, ctx: any) => {
    await send(ctx, "SessionEnd", {});
  });
}
