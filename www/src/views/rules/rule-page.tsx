import type { RuleInfo } from "ax-check";
import { ArrowLeft } from "lucide";
import { selectedRule } from "../../navigation.ts";
import { Icon, LevelIcon } from "../../ui/icon.tsx";
import { Prose } from "../../ui/prose.tsx";
import { Example } from "./example.tsx";
import { RuleSwitch } from "./rule-switch.tsx";

function Paragraphs({ title, text }: { title: string; text: string }) {
  if (!text.trim()) return null;
  return (
    <>
      <h3>{title}</h3>
      {text.split(/\n{2,}/).map((paragraph) => (
        <p key={paragraph}>
          <Prose text={paragraph} />
        </p>
      ))}
    </>
  );
}

/** What the example is checked against, without which a missing tool or path would make no sense. */
function Givens({ options }: RuleInfo["example"]) {
  const entries = Object.entries(options).filter(
    ([key, value]) => key !== "only" && value && (typeof value !== "object" || Object.keys(value).length > 0),
  );
  if (entries.length === 0) return null;
  return (
    <details class="example-context">
      <summary>Both are checked with these options</summary>
      <pre>{JSON.stringify(Object.fromEntries(entries), null, 2)}</pre>
    </details>
  );
}

export function RulePage({ rule }: { rule: RuleInfo }) {
  return (
    <article class="panel rule-page" aria-label={rule.id} tabindex={0}>
      <div class="rule-text">
        <button type="button" class="link rule-back" onClick={() => (selectedRule.value = undefined)}>
          <Icon of={ArrowLeft} /> All rules
        </button>
        <div class="rule-facts">
          <span class="rule-code">{rule.id}</span>
          <span class={`tag ${rule.severity}`}>
            <LevelIcon level={rule.severity} decorative />
            {rule.severity}
          </span>
          {rule.tier && <span class="tag">{rule.tier}</span>}
          <label class="setting">
            Run this rule <RuleSwitch rule={rule} label="Run this rule" />
          </label>
        </div>
        <h2>{rule.name}</h2>
        <p class="rule-summary">
          <Prose text={rule.summary} />
        </p>
        <Paragraphs title="Why it matters" text={rule.why} />
        {rule.example.before.length > 0 && (
          <>
            <h3>Reported</h3>
            <Example rule={rule} files={rule.example.before} />
            <h3>Passes</h3>
            <Example rule={rule} files={rule.example.after} />
          </>
        )}
        <Givens {...rule.example} />
        <Paragraphs title="Limits" text={rule.limits} />
        {rule.sources.length > 0 && (
          <>
            <h3>Sources</h3>
            <ul>
              {rule.sources.map((source) => (
                <li key={source}>
                  {/^https:\/\/\S+$/.test(source) ? (
                    <a href={source} target="_blank" rel="noreferrer">
                      {source}
                    </a>
                  ) : (
                    <Prose text={source} />
                  )}
                </li>
              ))}
            </ul>
          </>
        )}
      </div>
    </article>
  );
}
