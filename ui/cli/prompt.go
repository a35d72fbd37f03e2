package cli

import (
	"bufio"
	"errors"
	"fmt"
	"slices"
	"strings"

	"idss/kb"
	"idss/kb/catalog"
	"idss/kb/syntax"
	"idss/kb/value"
)

// A prompter reads lines from stdin in plain mode. It prompts on stderr, so that stdout holds
// only the result.
type prompter struct {
	*app
	scanner *bufio.Scanner
}

// maxEchoLength is the most characters of a piped line that are echoed.
const maxEchoLength = 200

func newPrompter(a *app) *prompter { return &prompter{a, a.getLineScanner()} }

// readLine prompts for a line, and returns false at the end of the input. It echoes a line
// that no terminal has shown.
func (p *prompter) readLine() (line string, ok bool) {
	fmt.Fprint(p.stderr, "> ")
	ok = p.scanner.Scan() && p.scanner.Err() == nil
	if ok {
		line = strings.TrimSpace(strings.TrimPrefix(p.scanner.Text(), "\ufeff"))
	}
	if !ok || !isTerminal(p.stdin) {
		p.note(syntax.Truncate(line, maxEchoLength))
	}
	return line, ok
}

// reportEndOfInput returns the error that ended the input. If there is none, it notes that
// the input ended early.
func (p *prompter) reportEndOfInput() error {
	err := p.scanner.Err()
	if errors.Is(err, bufio.ErrTooLong) {
		return errors.New(p.printer.Sprintf(catalog.PlainLongLine, maxAnswersBytes>>20))
	}
	if err == nil {
		p.note(p.printer.Sprintf(catalog.PlainEnded) + "\n")
	}
	return err
}

// checkAccepted reports whether validationErr is nil, and prints it if it isn't.
func (p *prompter) checkAccepted(validationErr *kb.ValidationError) bool {
	if validationErr != nil {
		p.note("✗ " + p.printer.FormatValidationError(validationErr))
	}
	return validationErr == nil
}

// isCommand reports whether line is command, in either language. A valid answer of the same
// name takes precedence, unless line begins with a colon.
func isCommand(line string, command catalog.Message, isAnswer func() bool) bool {
	word := strings.TrimLeft(line, ":：")
	hasColon := word != line
	return slices.ContainsFunc(command[:], func(name string) bool { return strings.EqualFold(word, name) }) && (hasColon || !isAnswer())
}

// isYes reports whether line means yes, in either language.
func isYes(line string) bool {
	answer, _ := (&value.FormatSpec{Type: value.Type{Kind: value.Boolean}}).Parse(line, false)
	return answer.IsTrue()
}
