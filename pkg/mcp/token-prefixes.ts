// Generated from src/text/secrets.rs by `npm run generate`.

export const TOKEN_PREFIXES = ["ghp_", "gho_", "ghs_", "ghu_", "ghr_", "github_pat_", "glpat-", "sk-ant-", "sk-", "xoxb-", "xoxp-", "xapp-", "AKIA", "AIza", "GOCSPX-", "sk_live_", "rk_live_", "npm_", "pypi-", "hf_", "sbp_", "ntn_", "figd_", "lin_api_", "ATATT"];
