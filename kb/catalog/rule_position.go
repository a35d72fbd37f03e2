package catalog

// Messages for the position of a new rule.
var (
	TeachPositionPrompt = Message{"Where does the rule go? The first rule that holds decides.", "规则放在哪里？排在最前且成立的规则决定结论。"}
	TeachPositionFirst  = Message{"First", "最前"}
	TeachPositionAfter  = Message{"After %s", "在%s之后"}
	TeachPositionLast   = Message{"Last, after %s", "最后，在%s之后"}
	TeachKeyPosition    = Message{"position", "位置"}
	TeachOverrides      = Message{"It overrides %s.", "它优先于%s。"}
	TeachOverridden     = Message{"It is overridden by %s.", "%s优先于它。"}
	TeachContradicts    = Message{"It contradicts %s.", "它与%s矛盾。"}
	TeachExample        = Message{"For example: %s", "例如：%s"}
	TeachNoExample      = Message{"No example was found, but a conflict can't be ruled out.", "未找到例子，但不能排除冲突。"}
	TeachNeedsPosition  = Message{"The rule disagrees with %s, so choose its position: --before RULE, --after RULE, --first or --last.", "该规则与%s的结论不同，请指定位置：--before 规则、--after 规则、--first 或 --last。"}
	TeachUnknownRule    = Message{"No rule or table of the concluded facts is called %s.", "结论所涉事实没有名为 %s 的规则或表。"}
	TeachCannotFollow   = Message{"As the files are laid out, the rule can't be put after %s. Add it in an editor.", "按文件现有的写法，无法把规则放在%s之后。请用编辑器添加。"}

	FlagTeachBefore = Message{"put the rule before this `RULE` or table", "把规则放在这条`规则`或这张表之前"}
	FlagTeachAfter  = Message{"put the rule after this `RULE` or table", "把规则放在这条`规则`或这张表之后"}
	FlagTeachFirst  = Message{"put the rule before the fact's other rules", "把规则放在该事实的其他规则之前"}
	FlagTeachLast   = Message{"put the rule after the fact's other rules", "把规则放在该事实的其他规则之后"}

	UsageTeachPosition = Message{"give only one of --before, --after, --first and --last", "--before、--after、--first 和 --last 只能指定一个"}
)
