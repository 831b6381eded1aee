import type { Signal } from "@preact/signals";
import { Check, Copy, Search } from "lucide";
import { useRef, useState } from "preact/hooks";
import { Icon } from "./icon.tsx";

interface TextFieldProps {
  label: string;
  value: Signal<string>;
  secret?: boolean;
  required?: boolean;
  placeholder?: string;
}

export function TextField({ label, value, secret, required, placeholder }: TextFieldProps) {
  const shared = { required, placeholder, spellcheck: false, autocapitalize: "off", autocomplete: "off" } as const;
  return (
    <label class="field">
      <span>{label}</span>
      {/* Masked by style: a password field would have the browser offer to store the value. */}
      <input
        {...shared}
        type="text"
        class={secret ? "secret" : undefined}
        value={value.value}
        onInput={({ currentTarget }) => (value.value = currentTarget.value)}
      />
    </label>
  );
}

export function SearchField({ label, value }: { label: string; value: Signal<string> }) {
  return (
    <label class="search-field">
      <Icon of={Search} />
      <input
        type="search"
        aria-label={label}
        placeholder={label}
        spellcheck={false}
        value={value.value}
        onInput={({ currentTarget }) => (value.value = currentTarget.value)}
      />
    </label>
  );
}

export function Switch({ label, on, onChange }: { label: string; on: boolean; onChange: (on: boolean) => void }) {
  return (
    <input
      type="checkbox"
      role="switch"
      class="switch"
      aria-label={label}
      checked={on}
      onChange={({ currentTarget }) => onChange(currentTarget.checked)}
    />
  );
}

export function CopyField({ label, text }: { label: string; text: string }) {
  const input = useRef<HTMLTextAreaElement>(null);
  const [copied, setCopied] = useState<string>();

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      setCopied(text);
    } catch {
      // An insecure origin has no clipboard API. Selected, the text is one keystroke from copied.
      input.current?.focus();
    }
  }

  return (
    <div class="copy-field">
      <textarea
        ref={input}
        rows={3}
        readonly
        aria-label={label}
        value={text}
        onFocus={(event) => event.currentTarget.select()}
      />
      <button type="button" class="button" aria-live="polite" onClick={copy}>
        <Icon of={copied === text ? Check : Copy} />
        {copied === text ? "Copied" : "Copy"}
      </button>
    </div>
  );
}
