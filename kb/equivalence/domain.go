package equivalence

import (
	"idss/kb/value"
)

func isEmpty(domain value.Domain) bool {
	return len(domain.Intervals) == 0 && !domain.MayBeNA && !domain.MayFail()
}

// isTotal reports whether v can be neither NA nor an error.
func isTotal(v value.Value) bool {
	if !v.IsSymbolic() {
		return v.IsConcrete()
	}
	domain := v.Domain()
	return !domain.MayBeNA && !domain.MayFail()
}

// errorDomain holds only the errors.
var errorDomain = value.Domain{}.WithError(value.Undefined)

// intersectDomains returns the results of domain that allowed contains.
func intersectDomains(domain, allowed value.Domain) value.Domain {
	result := replaceIntervals(domain, domain.Intervals.Intersect(allowed.Intervals))
	result.MayBeNA = domain.MayBeNA && allowed.MayBeNA
	if domain.MayFail() && allowed.MayFail() {
		return result.WithError(value.Undefined)
	}
	return result
}

// subtractDomain returns the results of domain that removed lacks.
func subtractDomain(domain, removed value.Domain) value.Domain {
	result := replaceIntervals(domain, domain.Intervals.Subtract(removed.Intervals))
	result.MayBeNA = domain.MayBeNA && !removed.MayBeNA
	if domain.MayFail() && !removed.MayFail() {
		return result.WithError(value.Undefined)
	}
	return result
}

// replaceIntervals returns the values in intervals, or only their integers if domain has only integers.
// The result has neither NA nor an error.
func replaceIntervals(domain value.Domain, intervals value.IntervalSet) value.Domain {
	if domain.IntegersOnly {
		intervals = intervals.ToIntegers()
	}
	return value.Domain{Intervals: intervals, IntegersOnly: domain.IntegersOnly}
}
