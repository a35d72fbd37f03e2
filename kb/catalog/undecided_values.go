package catalog

// Messages for texts that mention an undecided value.
var RuleAppliesIf = Message{"A rule applies if %s.", "有一条规则的适用条件是%s。"}
