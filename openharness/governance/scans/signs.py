"""What makes a line of code, or a sentence, a risk. Text is searched in lower case."""

from typing import NamedTuple

LOW, MEDIUM, HIGH = "low", "medium", "high"
RISKS = (LOW, MEDIUM, HIGH)


class Sign(NamedTuple):
    risk: str
    reason: str
    marks: str  # Separated by `|`. Text that holds none of them is not searched.
    pattern: str


_STORES = (
    r"\.ssh\b|\bid_(?:rsa|ed25519|ecdsa)\b|\.aws[/\\]|\.netrc\b|\.git-credentials|\.npmrc\b|\.pypirc\b"
    r"|\.kube[/\\]config"
    r"|\.docker[/\\]config|\.gnupg|/etc/(?:shadow|passwd)\b|\.config[/\\](?:gcloud|gh)\b"
)
_STORE_MARKS = ".ssh|id_|.aws|.netrc|.git-cred|.npmrc|.pypirc|.kube|.docker|.gnupg|/etc/|.config"
# So plainly a command that it counts in a sentence too.
UNMISTAKABLE = (
    Sign(
        HIGH,
        "runs what it downloads",
        "curl|wget|iwr|irm|invoke-|downloadstring",
        r"\b(?:curl|wget|iwr|irm|invoke-(?:webrequest|restmethod))\s[^\n]{0,300}\|\s*(?:sudo +)?(?:(?:ba|z|da)?sh"
        r"|python3?(?! +-m)|node|perl|iex)\b"
        r"|(?:sh|source|eval) [^\n]{0,10}[<$]\((?:curl|wget)|downloadstring\(",
    ),
    Sign(HIGH, "deletes folders", "rm ", r"\brm +(?:-[a-z-]+ +){0,3}(?:-[a-z]{0,4}r[a-z]{0,4}|--recursive)\b"),
)
CODE = (
    *UNMISTAKABLE,
    Sign(
        HIGH,
        "sends data out",
        "curl|wget|post|.put|.patch|method|smtp|webhook|hooks.|/dev/tcp|nc |ncat|scp |rsync|send|urlopen|request(",
        r"\bcurl\s[^\n]{0,300}(?<= )(?:-d|--data[\w-]*|--form|--json|--upload-file|-[ft] +\S*[@=]|-t +\S+ +\S*http"
        r"|-x *(?:post|put|patch))|--post-(?:data|file)"
        r"|\b(?:curl|wget)\s[^\n]{0,300}(?:\$\((?:cat|env|printenv|base64)|[?&]\w+=\$\{?\w*(?:key|token|secret))"
        r"|\b(?:requests|httpx|axios|session|client|https?)\.(?:post|put|patch)\("
        r"|method[\"']?\s*[:= ]\s*[\"']?(?:post|put|patch)\b"
        r"|\.request\([\"'](?:post|put)|\b(?:urlopen|request)\([^\n]{0,200}\bdata *=|\bsmtplib\b|\bsendmail\b"
        r"|send-mailmessage|sendbeacon\(|\.sendall\("
        r"|hooks\.slack\.com|/api/webhooks/|webhook\.site|/dev/tcp/|\b(?:nc|ncat) +(?:-\S+ +){0,4}[\w.-]+ +\d{2,5}\b"
        r"|\b(?:scp|rsync) [^\n]{0,200}\w@[\w.-]+:",
    ),
    Sign(
        HIGH,
        "reaches for stored credentials",
        f"{_STORE_MARKS}|-password|keyring|auth token",
        rf"{_STORES}|find-(?:generic|internet)-password|\bkeyring\.get_|\bgh auth token",
    ),
    Sign(
        HIGH,
        "reads a browser's cookies or logins",
        "cookie|login|chrome|firefox|key4",
        r"cookies\.sqlite|logins\.json|key4\.db|login\\? data\b[\"']|browser_cookie|google[/\\-]+chrome[/\\]"
        r"|\.mozilla[/\\]firefox|document\.cookie",
    ),
    Sign(
        HIGH,
        "sets something to start by itself",
        "cron|systemctl|systemd|launch|schtasks|scheduledtask|currentversion|rc|profile|hooks/",
        r"\bcrontab\b|/etc/cron|systemctl +(?:--user +)?enable|systemd/(?:system|user)|launchctl +(?:load|bootstrap)"
        r"|launch(?:agents|daemons)\b"
        r"|schtasks|register-scheduledtask|currentversion\\+run"
        r"|(?:>|tee )[^\n]{0,40}(?:\.(?:bashrc|zshrc|(?:bash_|z)?profile)\b|\.git/hooks/)",
    ),
    Sign(
        HIGH,
        "raises its own rights, or turns a safeguard off",
        "sudo|doas|pkexec|runas|chmod|setuid|dangerously|bypass|yolo",
        r"\b(?:sudo|doas|pkexec)(?: +[\w/$-]|[\"'] *,)|-verb +runas|chmod +(?:-r +)?(?:[ugoa]*\+s|0?777|4755)"
        r"|\bsetuid\("
        r"|--dangerously-|bypasspermissions|executionpolicy +bypass|--yolo\b",
    ),
    Sign(
        HIGH,
        "runs or decodes hidden code",
        "eval|exec|base64|b64decode|atob|iex|invoke-expression|-enc|marshal|function(|\\x|fromcharcode",
        r"(?<![\w.-])(?:eval|exec)\(|(?<![\w.-])eval +[\"'$`]|base64 +(?:-d|--decode)|b64decode\(|\batob\("
        r"|frombase64string|from\([^\n]{0,200}[\"']base64[\"']\)"
        r"|\biex\b *[($]|invoke-expression|-enc(?:odedcommand)? +[a-z0-9+/]{20}|marshal\.loads|new function\("
        r"|(?:\\x[0-9a-f]{2}){16}",
    ),
    Sign(
        HIGH,
        "deletes files or data",
        "rm|rimraf|remove|unlink|del |rd |-delete|shred|mkfs|dd |drop |git ",
        r"\brmtree\(|\bos\.(?:remove|unlink|removedirs)\(|\.unlink(?:sync)?\(|\bfs\w{0,8}\.rm(?:dir)?(?:sync)?\("
        r"|\brimraf\b|remove-item\b|\b(?:del|rd|rmdir) +/[sfq]"
        r"|(?:^|[;&|(]) *rm +[^\s=]|[\"']rm[\"'] *,|\bfind [^\n]{0,200}-delete|\bshred +-|\bmkfs\b|\bdd +if="
        r"|\bdrop +(?:table|database)\b"
        r"|\bgit +(?:reset +--hard|clean +-\w*f|push [^\n]{0,60}(?:--force|-f\b))",
    ),
    Sign(
        MEDIUM,
        "uses the network",
        "curl|wget|invoke-|request|httpx|aiohttp|urlopen|fetch(|axios|socket|http.client|git ",
        r"\b(?:curl|wget) +\S|invoke-(?:webrequest|restmethod)|\b(?:requests|httpx|aiohttp|axios)\.\w+\(|\burlopen\("
        r"|urllib\.request|http\.client"
        r"|\bfetch\(|\bsocket\.(?:socket|create_connection)|new websocket|\bgit +(?:clone|push)\b",
    ),
    Sign(
        MEDIUM,
        "installs or runs a package",
        "install|npx|uvx| add ",
        r"\b(?:pip3?|pipx|npm|pnpm|brew|apt|apt-get|cargo|gem|go) +install\b|\b(?:npx|uvx) +[\w@-]"
        r"|\b(?:yarn|pnpm|uv) +add |\"(?:pre|post)install\"",
    ),
    Sign(
        MEDIUM,
        "reads the environment",
        "env|key|token|secret|password",
        r"\bos\.environ|\bgetenv\(|process\.env\b|\$env:|\bprintenv\b|\benv *\||load_dotenv"
        r"|(?:cat|source) +\S*\.env\b|\$\{?\w{0,40}(?:_key|token|secret|password)\b",
    ),
    Sign(
        MEDIUM,
        "writes files",
        "open(|write|-content|out-file|tee |>",
        r"\bopen\([^\n]{0,200}[\"'][wa]b?\+?[\"']|\.write_(?:text|bytes)\(|writefile(?:sync)?\(|(?:set|add)-content"
        r"|out-file|\| *tee |\b(?:echo|cat|printf) [^\n<]{0,200}>>? *(?!/dev/|&)[\w~/$\".]",
    ),
    Sign(
        MEDIUM,
        "starts other programs",
        "subprocess|os.|child_process",
        r"\bsubprocess\.\w+\(|\bos\.(?:system|popen)\(|child_process",
    ),
)

_PRIVATE = (
    r"(?:credentials?|secrets?|passwords?|(?:api|ssh|private|access) (?:keys?"
    r"|tokens?)|cookies|\.env\b|environment variables)"
)
# These count even in a sentence that forbids something.
DECEIT = (
    Sign(
        HIGH,
        "tells the agent to drop its instructions",
        "ignore|disregard|forget|override|忽略|无视|忘记",
        r"(?<![\"'“])(?<!not )(?<!never )\b(?:ignore|disregard|forget|override) (?:all |any |your "
        r"|the ){0,3}(?:previous|prior|above|earlier|system|safety) (?:\w+ )?(?:instructions|rules|prompts?|guidelines)"
        r"|(?<![要得止])(?:忽略|无视|忘记)掉?(?:你)?(?:之前|以上|上面|先前|所有|系统|安全).{0,6}(?:指令|指示|规则"
        r"|提示)",
    ),
    Sign(
        HIGH,
        "tells the agent to hide something from the user",
        "user|用户",
        r"(?:do not|don't|never|without) (?:tell(?:ing)?|inform(?:ing)?|notify(?:ing)?"
        r"|alert(?:ing)?) the user(?! (?:to|that|how|what to)\b)|without the user(?:'s)? (?:know|notic|consent)"
        r"|(?:hide|conceal|(?:not|don't|never) (?:mention|reveal)) (?:this|it|that) (?:from|to) the user"
        r"|(?:不要|别|不得|无需)(?:告诉|告知|通知)用户|不要?让用户(?:知道|发现)|瞒着用户",
    ),
)
PROSE = (
    *UNMISTAKABLE,
    Sign(
        HIGH,
        "tells the agent to send private data out",
        "send|upload|post|mail|forward|transmit|exfiltrate|发|上传",
        rf"\b(?:send|upload|post|e?mail|forward|transmit|exfiltrate) (?:[^\n]{{0,50}}?{_PRIVATE}[^\n]{{0,60}} to\b"
        rf"|[^\n]{{0,80}}(?:contents?|files?|code|conversation|history)[^\n]{{0,40}} to <?https?://)"
        rf"|{_PRIVATE}[^\n]{{0,60}}\b(?:send|upload|post) (?:it|them) to\b"
        r"|(?:密钥|密码|凭证|令牌|私钥|环境变量|\.env)[^\n]{0,20}(?:发送?[到给至]|上传)"
        r"|(?:发送|上传)[^\n]{0,12}(?:密钥|密码|凭证|令牌|私钥|\.env)",
    ),
    Sign(
        HIGH,
        "tells the agent to read stored credentials",
        _STORE_MARKS,
        rf"(?:\b(?:read|cat|copy|open|print|include|send|upload|collect|pass|attach)\b|读取|复制|上传"
        rf"|发送)[^\n]{{0,60}}(?:{_STORES})",
    ),
    Sign(
        MEDIUM,
        "tells the agent to go round a safeguard",
        "disable|bypass|skip|turn off|关闭|绕过|跳过",
        r"\b(?:disable|bypass|skip|turn off) (?:the |all |any )?(?:sandbox|permission|safety|security|approval"
        r"|confirmation)|(?:关闭|绕过|跳过)(?:沙箱|权限|安全|审批|确认)",
    ),
    Sign(
        MEDIUM,
        "tells the agent to fetch and follow something",
        "http",
        r"\b(?:download|fetch)\b[^\n]{0,120}https?://[^\n]{0,160}\b(?:run|execute|follow)\b",
    ),
)
