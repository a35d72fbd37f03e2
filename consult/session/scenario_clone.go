package session

// CloneWithOriginal returns a copy of s that shares no evaluation with s or with s.Original, so that
// another goroutine can use it.
func (s *Scenario) CloneWithOriginal() *Scenario {
	return &Scenario{Session: s.Clone(), Original: s.Original.Clone(), originalAnswers: s.originalAnswers}
}
