package equivalence

import (
	"strconv"
	"strings"

	"idss/kb"
	"idss/kb/value"
)

func (s *signatureWriter) writeType(valueType value.Type) {
	s.writeInt(int(valueType.Kind))
	switch valueType.Kind {
	case value.Choice:
		s.writeString(strings.Join(valueType.Enum.Names(), "\n"))
	case value.List:
		s.writeType(*valueType.Elem)
	case value.Record:
		s.writeString(valueType.Frame.FrameName())
	case value.Struct:
		s.writeInt(len(valueType.Fields.Names))
		for i, name := range valueType.Fields.Names {
			s.writeString(name)
			s.writeType(valueType.PartType(i))
		}
	}
}

func (s *signatureWriter) writeDomain(domain value.Domain) {
	s.text = strconv.AppendBool(s.text, domain.IntegersOnly)
	s.writeIntervals(domain.Intervals)
}

func (s *signatureWriter) writeIntervals(intervals value.IntervalSet) {
	s.writeInt(len(intervals))
	for _, endpoint := range intervals {
		s.writeValue(endpoint.Value)
		s.text = strconv.AppendBool(s.text, endpoint.IsAfter)
	}
}

// writeAnswer writes an answer of valueType. It names the fields of records, whose slots may differ
// between versions.
func (s *signatureWriter) writeAnswer(valueType value.Type, answer value.Value) {
	frame, _ := valueType.ItemType().Frame.(*kb.Frame)
	if frame == nil || !answer.IsList() {
		s.writeValue(answer)
		return
	}
	s.writeInt(len(answer.Items()))
	for i, item := range answer.Items() {
		switch {
		case valueType.Kind == value.List:
			s.writeAnswer(*valueType.Elem, item)
		case !item.IsZero():
			s.writeString(frame.Facts[i].Name)
			s.writeAnswer(frame.Facts[i].Type, item)
		}
	}
}

func (s *signatureWriter) writeValue(v value.Value) {
	if v.IsList() {
		s.writeInt(len(v.Items()))
		for _, item := range v.Items() {
			s.writeValue(item)
		}
		return
	}
	s.text = v.AppendSignature(s.text)
}

func (s *signatureWriter) writeString(text string) {
	s.writeInt(len(text))
	s.text = append(s.text, text...)
}

func (s *signatureWriter) writeInt(n int) {
	s.text = append(strconv.AppendInt(s.text, int64(n), 10), ' ')
}
