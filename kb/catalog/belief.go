package catalog

// Messages about uncertain facts. Format them with i18n.Printer.SprintfSpaced.
var (
	NoEvidence      = Message{"no evidence either way", "没有正反证据"}
	WithProbability = Message{"probability %s", "概率%s"}
	Probabilities   = Message{"Probabilities", "概率"}
	Certainties     = Message{"%s, by certainty", "%s（按可信度）"}
	CertaintyOf     = Message{"certainty of %s", "%s的可信度"}
	ProbabilityOf   = Message{"probability of %s", "%s的概率"}

	RulesCertain   = Message{"%s, combining the rules that fire", "%s，由触发的各条规则合成"}
	FromPrior      = Message{"%s, from a prior of %s", "%s，先验概率为%s"}
	PriorUnchanged = Message{"%s, as no answer could be given", "%s（无法给出回答）"}
	WithCertainty  = Message{"%s (certainty %s)", "%s（可信度%s）"}
	BelowThreshold = Message{"the certainty of %s is %s, not above %s", "%s的可信度为%s，未超过%s"}
	Contributes    = Message{"%s: %s = cf %s × evidence %s", "%s：%s = 规则强度%s × 证据%s"}
	MayContribute  = Message{"Perhaps %s, with cf %s, if %s", "可能为%s（规则强度%s），条件是%s"}
	OddsMultiplier = Message{"Odds × %s (LS %s, LN %s)", "几率 × %s（LS %s，LN %s）"}
	OddsDependOn   = Message{"The odds (LS %s, LN %s) depend on %s", "几率（LS %s，LN %s）取决于%s"}

	KeyCertainty           = Message{"how sure", "把握程度"}
	KeyTypeCertainty       = Message{"type it", "键入"}
	CertaintyGuide         = Message{"← and → say how sure you are.", "用 ← 和 → 表示您有多大把握。"}
	CertaintyGuideMultiple = Message{"← and → say how sure you are, of one or of several; below 0 is against.", "用 ← 和 → 表示对一项或几项的把握；低于 0 表示反对。"}
	TypeFactors            = Message{"If unsure, give certainties from -1 to 1, like %s", "没有把握时可给出 -1 至 1 的可信度，如%s"}
	TypeProbability        = Message{"If unsure, give a probability, like 0.7", "没有把握时可给出概率，如 0.7"}
)
