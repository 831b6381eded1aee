export function Totals({ totals }: { totals: Record<string, string> }) {
  return (
    <dl class="totals">
      {Object.entries(totals).map(([label, value]) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
