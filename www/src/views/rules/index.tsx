import { SearchX } from "lucide";
import { useLayoutEffect, useRef } from "preact/hooks";
import { analysis, rules } from "../../analysis/results.ts";
import { selectedRule } from "../../navigation.ts";
import { Empty } from "../../ui/empty.tsx";
import { isFocusLost } from "../../ui/kept-focus.ts";
import { Unchecked } from "../../ui/unchecked.tsx";
import { ruleCalled } from "./find-rules.ts";
import { RuleList } from "./rule-list.tsx";
import { RulePage } from "./rule-page.tsx";

function UnknownRule({ asked }: { asked: string }) {
  return (
    <section class="panel rule-page" aria-label="Unknown rule" tabindex={-1}>
      {/* It may be a house rule, and those come with the analysis. */}
      {analysis.value ? (
        <Empty icon={SearchX} title={`No rule is called “${asked}”`}>
          <p>A house rule is here only in a workspace whose config file has it.</p>
          <button type="button" class="button" onClick={() => (selectedRule.value = undefined)}>
            All rules
          </button>
        </Empty>
      ) : (
        <Unchecked />
      )}
    </section>
  );
}

export function RulesView() {
  const asked = selectedRule.value;
  const rule = asked === undefined ? rules.value[0] : ruleCalled(rules.value, asked);
  const root = useRef<HTMLDivElement>(null);
  const before = useRef({ asked, rule });

  // A narrow screen shows the list or the page, and hides the button that led from one to the other.
  useLayoutEffect(() => {
    const left = before.current;
    before.current = { asked, rule };
    if (asked === left.asked || !isFocusLost()) return;
    const row = left.rule ? `[data-rule="${CSS.escape(left.rule.id)}"]` : "[data-rule]";
    root.current?.querySelector<HTMLElement>(asked === undefined ? row : ".rule-page")?.focus();
  }, [asked, rule]);

  if (rules.value.length === 0) return <Unchecked />;
  return (
    <div class="rules-view" ref={root} data-shows={asked === undefined ? "list" : "page"}>
      <RuleList selected={rule} />
      {rule ? <RulePage key={rule.id} rule={rule} /> : <UnknownRule asked={asked ?? ""} />}
    </div>
  );
}
