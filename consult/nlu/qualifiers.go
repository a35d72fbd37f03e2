package nlu

import (
	"slices"
	"strings"
	"sync"
)

// A qualifierKind says what a qualifier tells about the values near it. Kinds are bit flags.
type qualifierKind uint16

const (
	otherTime     qualifierKind = 1 << iota // "last year", "tomorrow", "usually"
	otherInstance                           // "the other", "existing", "maximum"
	otherParty                              // "neighbour", or a subject that the base never mentions
	comparison                              // "down from", "unlike"
	pastTense                               // "was"
	presentTime                             // "now"
	presentTense                            // "is"
	ownSubject                              // "mine", "this"
	emphasis                                // distinguishes the subject from another, as "mine" does and "my" does not
	thirdPerson                             // "she"
	request                                 // "wants"
	contrast                                // "but"
	neutral                                 // contains a qualifier but is not one, as in "want to know"
)

// The parts of adverbials of time, separated by "|".
const (
	englishPeriods = "year|month|week|night|time|term|semester|quarter|season|spring|summer|autumn|winter|weekend|round|trip|monday|tuesday|wednesday|thursday|friday|saturday|sunday"
	chinesePeriods = "月|个月|周|星期|个星期|礼拜|次|一次|回|学期|学年|季|季度|个季度|年|一年|年度|一季|茬|一茬|笔|一笔|批|一批|一个|一任|一轮"
)

// qualifierTexts lists the qualifiers of each kind, separated by "|". They are words of the
// general language: a base cancels one by using it in a fact's wording.
var qualifierTexts = map[qualifierKind]string{
	otherTime: combineTexts("last |next |previous ", englishPeriods) + "|" + combineTexts("上|下", chinesePeriods) +
		"|ago|previously|formerly|originally|initially|at first|used to|earlier|yesterday|once|in the past|back then|back in|at the time|until|had been|" +
		"tomorrow|tonight|later|in future|in the future|forecast|eventually|this morning|in the spring|in the summer|in the autumn|in the winter|expects|usually|normally|typically|" +
		"去年|前年|往年|当年|当时|那时|曾|原来|原先|原本|本来|最初|起初|当初|一开始|以前|之前|此前|先前|从前|以往|过去|早先|刚才|早上|昨|前天|前几|前两|前阵|前些|年前|月前|周前|天前|小时前|年初|" +
		"明年|后年|明天|明早|后天|今晚|以后|将来|未来|预报|平时|平常|通常",
	otherInstance: "other|others|the next|another|previous|prior|former|last|old one|the old|our old|my old|their old|original|existing|outstanding|already|usual|typical|average|maximum|max|minimum|limit|cap|threshold|nominal|per person|next door|next to|nearby|neighbouring|neighboring|adjacent|elsewhere|" +
		"每人|另一|另外一|另有|别的|别人|别家|人家|其他|其它|隔壁|旁边|邻|附近|现有|已有|原有|旧|上限|下限|限重|要求|最高|最低|最多|最少|平均",
	otherParty: "neighbour|neighbours|neighbor|neighbors|friend|friends|colleague|colleagues|coworker|classmate|roommate|brother|sister|cousin|mother|father|husband|wife|mum|mom|dad|competitor|rival|predecessor|supplier|boss|landlord|uncle|aunt|someone else|" +
		"朋友|同事|室友|同桌|同行|对手|哥|姐|弟|妹|爸|妈|父亲|母亲|妻子|丈夫|老婆|老公|前任|供应商",
	comparison:            "up from|down from|than|compared|versus|vs|unlike|不像|相比",
	pastTense:             "was|were|had|did",
	presentTime:           "now|currently|current|today|at present|at the moment|these days|actually|i mean|make that|the new|the new one|" + combineTexts("this ", englishPeriods) + "|现在|现|目前|当前|如今|眼下|今年|今天|实际|其实|" + combineTexts("这|本", chinesePeriods),
	presentTense:          "is|are|am|has|have|does|still",
	ownSubject:            "my|our|i|we|我|我们|咱|该",
	ownSubject | emphasis: "mine|ours|this|this one|here|itself|这|这个|这里|这家|我家|本人|自己|本身",
	thirdPerson:           "he|she|他|她",
	request:               "want|wants|wanting|would like|d like|needs|need|asks|asking|requests|requesting|applies|applying|seeks|seeking|should be|想|想要|要|需要|希望|申请|打算|计划|准备",
	contrast:              "but|however|whereas|while|though|although|;|.|。|但|但是|不过|可是|而",
	neutral: combineTexts("since |since last |over the last |for the last |in the last ", englishPeriods+"|yesterday") +
		"|want to know|need to know|like to know|at once|each other|想知道|想问|想看|申请人|发现|出现|呈现|表现|现金|现场|现象|主要|要紧",
}

// combineTexts returns each of prefixes joined to each of suffixes. All are separated by "|".
func combineTexts(prefixes, suffixes string) string {
	var texts []string
	for prefix := range strings.SplitSeq(prefixes, "|") {
		for suffix := range strings.SplitSeq(suffixes, "|") {
			texts = append(texts, prefix+suffix)
		}
	}
	return strings.Join(texts, "|")
}

var qualifierKindsByText = sync.OnceValue(func() map[string]qualifierKind {
	kinds := map[string]qualifierKind{}
	for kind, texts := range qualifierTexts {
		for text := range strings.SplitSeq(texts, "|") {
			kinds[text] |= kind
		}
	}
	return kinds
})

// maxQualifierLength is the length of the longest qualifier, in tokens.
const maxQualifierLength = 4

// A qualifier is a word or phrase that says when, or of whom, its clause holds.
type qualifier struct {
	span
	kind qualifierKind
	text string // in lower case
}

// findQualifiers returns the qualifiers of s in order. Of two that overlap, the first and longest
// is kept.
func (s *sentence) findQualifiers() (qualifiers []qualifier) {
	for from := 0; from < len(s.tokens); from++ {
		for to := min(from+maxQualifierLength, len(s.tokens)); to > from; to-- {
			text := s.lower[s.tokens[from].from:s.tokens[to-1].to]
			kind := s.classifyQualifier(text, span{from, to})
			if kind != 0 {
				qualifiers = append(qualifiers, qualifier{span{from, to}, kind, text})
				from = to - 1
				break
			}
		}
	}
	return qualifiers
}

// isFuture reports whether word names the next period, as "next month" and 明年 do.
func isFuture(word qualifier) bool {
	return slices.ContainsFunc([]string{"next ", "下", "明"}, func(prefix string) bool { return strings.HasPrefix(word.text, prefix) })
}

// classifyQualifier returns the kind of the qualifier text at tokens, or 0 if it is not one.
func (s *sentence) classifyQualifier(text string, tokens span) qualifierKind {
	previous, next := s.tokenAt(tokens.from-1), s.tokenAt(tokens.to)
	isYear := len(text) == 4 && measureDigits(text) == 4 && (text[:2] == "19" || text[:2] == "20") && s.tokens[tokens.from].compound == ""
	switch {
	case isYear && (previous.key == "in" && !next.isContent() || next.key == "年"):
		return otherTime
	case text == "another" && next.role == roleLiteral: // an additional amount
		return neutral
	}
	return qualifierKindsByText()[text]
}
