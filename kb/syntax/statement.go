package syntax

import (
	"sort"
	"strings"
	"unicode"

	"github.com/pelletier/go-toml/v2/unstable"

	"idss/kb/value"
)

// A Statement is a table header, a key-value pair or a comment line. It extends from the start
// of its first line to the last non-space character of its last line.
type Statement struct {
	From, To            int
	IsHeader, IsComment bool
	// Key holds the parts of the statement's dotted key, excluding those of the enclosing header.
	Key []string
}

// A Layout lists the statements of a TOML file, in order.
type Layout []Statement

// ParseLayout returns the layout of file, which must be valid TOML.
func ParseLayout(file *File) (layout Layout) {
	parser := unstable.Parser{KeepComments: true}
	parser.Reset([]byte(file.Text))
	for parser.NextExpression() {
		expression := parser.Expression()
		s, first := Statement{IsComment: expression.Kind == unstable.Comment}, expression.Raw
		if !s.IsComment {
			s.IsHeader = expression.Kind != unstable.KeyValue
			for keys := expression.Key(); keys.Next(); {
				if s.Key == nil {
					first = keys.Node().Raw
				}
				s.Key = append(s.Key, value.Normalize(string(keys.Node().Data)))
			}
		}
		s.From = strings.LastIndexByte(file.Text[:first.Offset], '\n') + 1
		layout = append(layout, s)
	}
	end := len(file.Text)
	for i := len(layout) - 1; i >= 0; i-- {
		layout[i].To = len(strings.TrimRightFunc(file.Text[:end], unicode.IsSpace))
		end = layout[i].From
	}
	return layout
}

// FindStatement returns the index of the statement that contains the byte offset.
func (l Layout) FindStatement(offset int) int {
	return max(0, sort.Search(len(l), func(i int) bool { return l[i].From > offset })-1)
}

// FindLeadingComment returns the index of the first comment in the block directly above
// statement i, or i if there is none.
func (l Layout) FindLeadingComment(file *File, i int) int {
	for i > 0 && l[i-1].IsComment && strings.Count(file.Text[l[i-1].To:l[i].From], "\n") == 1 {
		i--
	}
	return i
}
