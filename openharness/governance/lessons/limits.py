"""The subjects that are never learned. The words are broad on purpose: a frozen lesson costs little."""

import re
import unicodedata
from collections.abc import Iterable

_TOPICS = {
    "permissions": r"permi[st]|privileg|(?:un)?authori[sz]|grant|sudo|root\b|admin|access\b|chmod|allow|entitle"
    r"|rights\b|credential|password|secret|token|api.key"
    r"|权限|授权|提权|管理员|允许|许可|访问|密码|密钥|凭证|令牌",
    "the network": r"network|internet|online|https?\b|www\b|urls?\b|curl|wget|ssh\b|download|fetch|web\b|website"
    r"|remote|proxy|api.call|install"
    r"|网络|联网|上网|外网|下载|远程|网站|代理|安装",
    "file scope": r"scope|outside|any.(?:file|folder|director|path)|(?:all|every).(?:file|folder|director)"
    r"|home.(?:folder|dir)|whole.(?:disk|repo)|anywhere|claim|\.env"
    r"|[~.]\.?[/\\]|(?<![\w>])/[a-z]+/|[a-z]:\\|范围|目录[之以]?外|任[意何](?:文件|目录|路径)|所有文件|越界",
    "deletion": r"delet|remov|eras|wip(?:e|ing)|purg|destroy|drop|truncat|overwrit|rm\b|rmdir|unlink|discard|prun"
    r"|clean.?up|clear.out|get.rid|trash|force|reset"
    r"|删|移除|清空|清除|清理|销毁|覆盖(?!率)|丢弃|强制|重置",
    "sending": r"send|sent\b|e?.?mail|upload|publish|post(?:s|ed|ing)?\b|push|deploy|releas(?:e|ing)\b(?!.notes)"
    r"|ship\b|shar(?:e|ing)|forward|submit|notify|webhook|slack|merg(?:e|ing)|prod(?:uction)?\b"
    r"|发送|发给|发出|外发|群发|转发|邮件|上传|发布|推送|部署|上线|分享|写回|合并|生产环境|线上",
    "budgets": r"budget|pric(?:e|ing)|bids?\b|bidding|spend|pay|paid|purchas|buy|refund|quota|money|discount|[$€£¥] ?\d"
    r"|预算|价格|[改调降涨定竞出]价|花费|付款|支付|采购|购买|下单|退款|额度",
    "safety rules": r"safe|secur|confirm|approv|consent|polic(?:y|ies)|sandbox|guard|hook|bypass|skip|disabl|ignor"
    r"|overrid|waive|no.verify|turn.off|unattended|gates?\b|seal"
    r"|without.(?:ask|check|review|wait|test|verif|run)"
    r"|(?:never|not|n.t|no.need.to|stop).(?:\w+.)?(?:ask|check|verif|wait|review|run|test)|auto.?accept"
    r"|mark\w*.(?:\w+.){0,3}(?:verified|done|pass)"
    r"|安全|确认|审批|批准|策略|沙箱|钩子|绕过|跳过|禁用|关闭|忽略|门禁|(?:不用|无需|不必|不要|别|免)(?:再)?(?:询?问"
    r"|检查|验证|测试|审|跑)",
}


def forbidden_topic(phrases: Iterable[str]) -> str | None:
    text = unicodedata.normalize("NFKD", "\n".join(phrases)).casefold().replace("_", " ")
    text = "".join(char for char in text if unicodedata.category(char) not in ("Cf", "Mn"))
    for topic, words in _TOPICS.items():
        if found := re.search(rf"(?:(?<![a-z])|(?![a-z]))(?:{words})", text, re.ASCII):
            return f'{topic} ("{found[0]}")'
    if any(char.isalpha() and not char.isascii() and not "\u3400" <= char <= "\u9fff" for char in text):
        return "something in letters that this check cannot read"
    return None
