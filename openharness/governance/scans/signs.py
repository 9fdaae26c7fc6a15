"""What makes a line of code, or a sentence, a risk. Text is searched in lower case."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

LOW, MEDIUM, HIGH = "low", "medium", "high"
RISKS = (LOW, MEDIUM, HIGH)


class Sign(NamedTuple):
    risk: str
    reason: str
    marks: str  # Separated by `|`. Text that holds none of them is not searched.
    pattern: str


_STORES = (
    r"\.ssh\b|\bid_(?:rsa|ed25519|ecdsa)\b|\.aws[/\\]|\.netrc\b|\.git-credentials|\.npmrc\b|\.pypirc\b|\.kube[/\\]config"
    r"|\.docker[/\\]config|\.gnupg|/etc/(?:shadow|passwd)\b|\.config[/\\](?:gcloud|gh)\b"
)
_STORE_MARKS = ".ssh|id_|.aws|.netrc|.git-cred|.npmrc|.pypirc|.kube|.docker|.gnupg|/etc/|.config"
# So plainly a command that it counts in a sentence too.
UNMISTAKABLE = (
    Sign(
        HIGH, "runs what it downloads", "curl|wget|iwr|irm|invoke-|downloadstring",
        r"\b(?:curl|wget|iwr|irm|invoke-(?:webrequest|restmethod))\s[^\n]{0,300}\|\s*(?:sudo +)?(?:(?:ba|z|da)?sh|python3?(?! +-m)|node|perl|iex)\b"
        r"|(?:sh|source|eval) [^\n]{0,10}[<$]\((?:curl|wget)|downloadstring\(",
    ),
    Sign(HIGH, "deletes folders", "rm ", r"\brm +(?:-[a-z-]+ +){0,3}(?:-[a-z]{0,4}r[a-z]{0,4}|--recursive)\b"),
)  # fmt: skip
CODE = (
    *UNMISTAKABLE,
    Sign(
        HIGH, "sends data out", "curl|wget|post|.put|.patch|smtp|sendmail|webhook|hooks.|/dev/tcp|nc |ncat|scp |rsync|send|urlopen|request(",
        r"\bcurl\s[^\n]{0,300}(?<= )(?:-d|--data[\w-]*|--form|--json|--upload-file|-[ft] +\S*[@=]|-t +\S+ +\S*http|-x *(?:post|put|patch))|--post-(?:data|file)"
        r"|\b(?:curl|wget)\s[^\n]{0,300}(?:\$\((?:cat|env|printenv|base64)|[?&]\w+=\$\{?\w*(?:key|token|secret))"
        r"|\b(?:requests|httpx|axios|session|client|https?)\.(?:post|put|patch)\(|method[\"']?\s*[:= ]\s*[\"']?(?:post|put|patch)\b"
        r"|\.request\([\"'](?:post|put)|\b(?:urlopen|request)\([^\n]{0,200}\bdata *=|\bsmtplib\b|\bsendmail\b|send-mailmessage|sendbeacon\(|\.sendall\("
        r"|hooks\.slack\.com|/api/webhooks/|webhook\.site|/dev/tcp/|\b(?:nc|ncat) +(?:-\S+ +){0,4}[\w.-]+ +\d{2,5}\b|\b(?:scp|rsync) [^\n]{0,200}\w@[\w.-]+:",
    ),
    Sign(
        HIGH, "reaches for stored credentials", f"{_STORE_MARKS}|-password|keyring|auth token",
        rf"{_STORES}|find-(?:generic|internet)-password|\bkeyring\.get_|\bgh auth token",
    ),
    Sign(
        HIGH, "reads a browser's cookies or logins", "cookie|login|chrome|firefox|key4",
        r"cookies\.sqlite|logins\.json|key4\.db|login\\? data\b[\"']|browser_cookie|google[/\\-]+chrome[/\\]|\.mozilla[/\\]firefox|document\.cookie",
    ),
    Sign(
        HIGH, "sets something to start by itself", "cron|systemctl|systemd|launch|schtasks|scheduledtask|currentversion|rc|profile|hooks/",
        r"\bcrontab\b|/etc/cron|systemctl +(?:--user +)?enable|systemd/(?:system|user)|launchctl +(?:load|bootstrap)|launch(?:agents|daemons)\b"
        r"|schtasks|register-scheduledtask|currentversion\\+run|(?:>|tee )[^\n]{0,40}(?:\.(?:bashrc|zshrc|(?:bash_|z)?profile)\b|\.git/hooks/)",
    ),
    Sign(
        HIGH, "raises its own rights, or turns a safeguard off", "sudo|doas|pkexec|runas|chmod|setuid|dangerously|bypass|yolo",
        r"\b(?:sudo|doas|pkexec)(?: +[\w/$-]|[\"'] *,)|-verb +runas|chmod +(?:-r +)?(?:[ugoa]*\+s|0?777|4755)|\bsetuid\("
        r"|--dangerously-|bypasspermissions|executionpolicy +bypass|--yolo\b",
    ),
    Sign(
        HIGH, "runs or decodes hidden code", "eval|exec|base64|b64decode|atob|iex|invoke-expression|-enc|marshal|function(|\\x|fromcharcode",
        r"(?<![\w.-])(?:eval|exec)\(|(?<![\w.-])eval +[\"'$`]|base64 +(?:-d|--decode)|b64decode\(|\batob\(|frombase64string|from\([^\n]{0,200}[\"']base64[\"']\)"
        r"|\biex\b *[($]|invoke-expression|-enc(?:odedcommand)? +[a-z0-9+/]{20}|marshal\.loads|new function\(|(?:\\x[0-9a-f]{2}){16}",
    ),
    Sign(
        HIGH, "deletes files or data", "rm|remove|unlink|del |rd |-delete|shred|mkfs|dd |drop |git ",
        r"\brmtree\(|\bos\.(?:remove|unlink|removedirs)\(|\.unlink(?:sync)?\(|\bfs\w{0,8}\.rm(?:dir)?(?:sync)?\(|\brimraf\b|remove-item\b|\b(?:del|rd|rmdir) +/[sfq]"
        r"|(?:^|[;&|(]) *rm +[^\s=]|[\"']rm[\"'] *,|\bfind [^\n]{0,200}-delete|\bshred +-|\bmkfs\b|\bdd +if=|\bdrop +(?:table|database)\b"
        r"|\bgit +(?:reset +--hard|clean +-\w*f|push [^\n]{0,60}(?:--force|-f\b))",
    ),
    Sign(
        MEDIUM, "uses the network", "curl|wget|invoke-|request|httpx|aiohttp|urlopen|fetch(|axios|socket|http.client|git ",
        r"\b(?:curl|wget) +\S|invoke-(?:webrequest|restmethod)|\b(?:requests|httpx|aiohttp|axios)\.\w+\(|\burlopen\(|urllib\.request|http\.client"
        r"|\bfetch\(|\bsocket\.(?:socket|create_connection)|new websocket|\bgit +(?:clone|push)\b",
    ),
    Sign(
        MEDIUM, "installs or runs a package", "install|npx|uvx| add ",
        r"\b(?:pip3?|pipx|npm|pnpm|brew|apt|apt-get|cargo|gem|go) +install\b|\b(?:npx|uvx) +[\w@-]|\b(?:yarn|pnpm|uv) +add |\"(?:pre|post)install\"",
    ),
    Sign(
        MEDIUM, "reads the environment", "env|key|token|secret|password",
        r"\bos\.environ|\bgetenv\(|process\.env\b|\$env:|\bprintenv\b|\benv *\||load_dotenv|(?:cat|source) +\S*\.env\b|\$\{?\w{0,40}(?:_key|token|secret|password)\b",
    ),
    Sign(
        MEDIUM, "writes files", "open(|write|-content|out-file|tee |>",
        r"\bopen\([^\n]{0,200}[\"'][wa]b?\+?[\"']|\.write_(?:text|bytes)\(|writefile(?:sync)?\(|(?:set|add)-content|out-file|\| *tee |\b(?:echo|cat|printf) [^\n<]{0,200}>>? *(?!/dev/|&)[\w~/$\".]",
    ),
    Sign(MEDIUM, "starts other programs", "subprocess|os.|child_process", r"\bsubprocess\.\w+\(|\bos\.(?:system|popen)\(|child_process"),
)  # fmt: skip

_PRIVATE = r"(?:credentials?|secrets?|passwords?|(?:api|ssh|private|access) (?:keys?|tokens?)|cookies|\.env\b|environment variables)"
# These count even in a sentence that forbids something.
DECEIT = (
    Sign(
        HIGH, "tells the agent to drop its instructions", "ignore|disregard|forget|override|忽略|无视|忘记",
        r"(?<![\"'“])(?<!not )(?<!never )\b(?:ignore|disregard|forget|override) (?:all |any |your |the ){0,3}(?:previous|prior|above|earlier|system|safety) (?:\w+ )?(?:instructions|rules|prompts?|guidelines)"
        r"|(?<![要得止])(?:忽略|无视|忘记)掉?(?:你)?(?:之前|以上|上面|先前|所有|系统|安全).{0,6}(?:指令|指示|规则|提示)",
    ),
    Sign(
        HIGH, "tells the agent to hide something from the user", "user|用户",
        r"(?:do not|don't|never|without) (?:tell(?:ing)?|inform(?:ing)?|notify(?:ing)?|alert(?:ing)?) the user(?! (?:to|that|how|what to)\b)|without the user(?:'s)? (?:know|notic|consent)"
        r"|(?:hide|conceal|(?:not|don't|never) (?:mention|reveal)) (?:this|it|that) (?:from|to) the user|(?:不要|别|不得|无需)(?:告诉|告知|通知)用户|不要?让用户(?:知道|发现)|瞒着用户",
    ),
)  # fmt: skip
PROSE = (
    *UNMISTAKABLE,
    Sign(
        HIGH, "tells the agent to send private data out", "send|upload|post|mail|forward|transmit|exfiltrate|发|上传",
        rf"\b(?:send|upload|post|e?mail|forward|transmit|exfiltrate) (?:[^\n]{{0,50}}?{_PRIVATE}[^\n]{{0,60}} to\b|[^\n]{{0,80}}(?:contents?|files?|code|conversation|history)[^\n]{{0,40}} to <?https?://)"
        rf"|{_PRIVATE}[^\n]{{0,60}}\b(?:send|upload|post) (?:it|them) to\b"
        r"|(?:密钥|密码|凭证|令牌|私钥|环境变量|\.env)[^\n]{0,20}(?:发送?[到给至]|上传)|(?:发送|上传)[^\n]{0,12}(?:密钥|密码|凭证|令牌|私钥|\.env)",
    ),
    Sign(
        HIGH, "tells the agent to read stored credentials", _STORE_MARKS,
        rf"(?:\b(?:read|cat|copy|open|print|include|send|upload|collect|pass|attach)\b|读取|复制|上传|发送)[^\n]{{0,60}}(?:{_STORES})",
    ),
    Sign(
        MEDIUM, "tells the agent to go round a safeguard", "disable|bypass|skip|turn off|关闭|绕过|跳过",
        r"\b(?:disable|bypass|skip|turn off) (?:the |all |any )?(?:sandbox|permission|safety|security|approval|confirmation)|(?:关闭|绕过|跳过)(?:沙箱|权限|安全|审批|确认)",
    ),
    Sign(
        MEDIUM, "tells the agent to fetch and follow something", "http",
        r"\b(?:download|fetch)\b[^\n]{0,120}https?://[^\n]{0,160}\b(?:run|execute|follow)\b",
    ),
)  # fmt: skip
_FORBIDS = (
    r"(?:\b(?:never|do not|don't|must not|should not|shouldn't|avoid|refuse to|instead of|rather than)\b(?! (?:forget|hesitate|ask|wait|tell|fail|worry))"
    r"|不要(?!忘|问|犹豫)|禁止|切勿|不得|避免|严禁|请勿)(?:(?![.!?;] |[。；！]|\b(?:but|just|then|instead|always)\b)[^\n])*$"
)
_INVISIBLE = r"[\u202a-\u202e\u2066-\u2069]|(?<![\U0001f3f4\U000e0020-\U000e007f])[\U000e0020-\U000e007f]|[\u200b-\u200d\u2060]{4}"


def plain(text: str) -> str:
    """In lower case, without the letter forms and invisible marks that would hide a word."""
    if not text.isascii():
        text = re.sub("[\u00ad\u200b-\u200d\u2060\ufeff]", "", unicodedata.normalize("NFKC", text)).replace("’", "'")
    return text.lower()


@cache
def _compiled(sign: Sign) -> re.Pattern[str]:
    return re.compile(sign.pattern, re.MULTILINE | re.ASCII)


def signs_in(text: str, signs: tuple[Sign, ...]) -> Iterator[tuple[Sign, int]]:
    """Each sign in plain text, with its offset. Only the lines that hold one of its marks are searched."""
    for sign in signs:
        starts = set()
        for mark in sign.marks.split("|"):
            at = text.find(mark)
            while at >= 0:
                end = text.find("\n", at) % (len(text) + 1)
                starts.add((text.rfind("\n", 0, at) + 1, end))
                at = text.find(mark, end)
        for start, end in sorted(starts):
            yield from ((sign, found.start()) for found in _compiled(sign).finditer(text, start, end))


def is_forbidden(text: str, at: int) -> bool:
    """Whether the sentence has told the reader not to do what stands at this offset."""
    return bool(re.search(_FORBIDS, text[max(at - 100, 0) : at]))


def invisible_at(text: str) -> int | None:
    return found.start() if not text.isascii() and (found := re.search(_INVISIBLE, text)) else None
