# A task template for each area. An item is a requirement with a script that checks it, or with what a reviewer looks for.
reports:
  en: {problem: Nobody can say how the period went against its plan., goal: "The period is reported against its plan, and each gap has an owner."}
  zh: {problem: 本期的实际结果与计划差多少，目前说不清。, goal: 本期结果已对照计划，每个差距都有负责人。}
  items:
    - {en: The period's figures are compared with the plan., zh: 本期数据已与计划对比。, run: period.py DATA/sales.csv --by month --plan DATA/plan.csv}
    - {en: "Each gap has a cause, an action, an owner and a date.", zh: 每个差距都有原因、行动、负责人和日期。}
profit:
  en: {problem: The product's real profit and its legal duties are not established., goal: "It meets its margins with every cost known, and may lawfully be sold."}
  zh: {problem: 产品的真实利润和合规义务尚未确认。, goal: 所有成本已知，利润率达标，且可以合法销售。}
  items:
    - {en: "Every cost is known and recent, and both margins are met.", zh: 各项成本已知且未过期，两个利润率均达标。, run: profit.py DATA/costs.csv --strict}
    - {en: "Tax: registration, the rate, who collects it and the filing dates are confirmed for each marketplace, with the source and its date.", zh: 税务：各站点的注册、税率、代扣方和申报日期均已确认，并注明来源和日期。}
    - {en: "Customs: the tariff code, origin, declared value, duty rate and importer of record are confirmed with the broker.", zh: 海关：税则号、原产地、申报价值、关税税率和进口商均已与报关行确认。}
    - {en: "Compliance: the certificates, test reports, labels, warnings and producer registrations that the category needs are on file and valid.", zh: 合规：该品类所需的认证、检测报告、标签、警示语和生产者注册均已存档且有效。}
selection:
  en: {problem: There are several candidate products and no common measure., goal: "One is chosen, or all are dropped, on stated evidence."}
  zh: {problem: 有多个候选产品，但没有统一的衡量标准。, goal: 依据明确的证据选定一个产品，或全部放弃。}
  items:
    - {en: "A candidate reaches the pass mark, with its keywords and prices compared.", zh: 有候选产品达到及格线，且已比较关键词和价格。, run: scorecard.py DATA/candidates.csv --keywords DATA/keywords.csv --prices DATA/prices.csv --strict}
    - {en: "Each mark names its source and date, and patents and trade marks were searched.", zh: 每项评分都注明来源和日期，并已检索专利和商标。}
listing:
  en: {problem: "The listing may overstate the product, miss its keywords or break a limit.", goal: "The listing is true, findable and within its limits."}
  zh: {problem: Listing 可能夸大产品、遗漏关键词或超出长度限制。, goal: Listing 真实、可被搜到，且不超限。}
  items:
    - {en: "The text agrees with the facts, has the keywords and keeps the limits.", zh: 文案与产品事实一致，包含关键词且不超限。, run: listing.py DATA/listing.csv --facts DATA/facts.csv --keywords DATA/keywords.csv}
    - {en: "The limits are the category's present ones, the images show this product, and each claim in words has proof.", zh: 长度限制符合该品类的现行规则，图片与产品一致，文字声明均有依据。}
supply:
  en: {problem: An order is to be placed on terms that are not confirmed., goal: Its date and quantity follow from confirmed terms.}
  zh: {problem: 即将下单，但供应条件尚未确认。, goal: 下单日期和数量依据已确认的条件得出。}
  items:
    - {en: The order's date and quantity are worked out from lead times and the minimum order., zh: 已根据交期和起订量算出下单日期和数量。, run: stock.py DATA/stock.csv}
    - {en: "The supplier has confirmed price, minimum order, lead time and inspection in writing, and a fallback is named.", zh: 供应商已书面确认价格、起订量、交期和验货方式，并有备选方案。}
    - {en: "Customs: the invoice, packing list, tariff code and carton labels agree with the goods.", zh: 海关：发票、装箱单、税则号和箱唛与货物一致。}
inventory:
  en: {problem: It is not known which products will run out., goal: Every product is covered until its next order arrives.}
  zh: {problem: 不清楚哪些产品会断货。, goal: 每个产品的库存都能撑到下一批到货。}
  items:
    - {en: No product is past its reorder date., zh: 没有产品错过补货日期。, run: stock.py DATA/stock.csv --strict}
    - {en: "Inbound stock has confirmed arrival dates, and slow stock has a plan.", zh: 在途库存有确认的到货日期，滞销库存有处理方案。}
after-sales:
  en: {problem: Returns and the change in profit are not explained., goal: "Their main causes are known, and each has an action."}
  zh: {problem: 退货和利润变化的原因尚不清楚。, goal: 主要原因已查明，且各有对应行动。}
  items:
    - {en: Returns are counted by reason and product., zh: 退货已按原因和产品统计。, run: returns.py DATA/returns.csv --sales DATA/sold.csv}
    - {en: The change in profit is bridged., zh: 利润变化已逐项拆解。, run: bridge.py DATA/before.csv DATA/after.csv}
    - {en: "The three largest causes each have an action, an owner and a date.", zh: 影响最大的三个原因各有行动、负责人和日期。}
