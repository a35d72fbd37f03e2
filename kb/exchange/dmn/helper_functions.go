package dmn

// A function is a function of the generated base.
type function struct {
	name       string
	parameters []string
	formula    string
}

// helpers holds the functions that a base gets where FEEL differs from the built-in ones. They are
// written in the base's own language, so that its reader can see what they do.
var helpers = []function{
	{"are_equal", []string{"a", "b"}, "if applies(a) and applies(b) then a = b else applies(a) = applies(b)"},
	{"only_item", []string{"items"}, "if count(items) = 1 then items[1] else not_applicable"},
	{"unique_result", []string{"items"}, "required(if all(items, are_equal(it, items[1])) then items[1] else not_applicable)"},
	{"integers_between", []string{"first", "last"}, "if first <= last then range(first, last) else reverse(range(last, first))"},

	{"is_odd", []string{"x"}, "mod(x, 2) = 1"},
	{"is_even", []string{"x"}, "mod(x, 2) = 0"},
	{"floor_to", []string{"x", "places"}, "floor(x * 10 ^ floor(places)) / 10 ^ floor(places)"},
	{"ceil_to", []string{"x", "places"}, "ceil(x * 10 ^ floor(places)) / 10 ^ floor(places)"},
	{"round_up", []string{"x", "places"}, "if x < 0 then floor_to(x, places) else ceil_to(x, places)"},
	{"round_down", []string{"x", "places"}, "if x < 0 then ceil_to(x, places) else floor_to(x, places)"},
	{"round_half_down", []string{"x", "places"}, "if abs(x - round(x, places)) * 10 ^ places = 0.5 then round_down(x, places) else round(x, places)"},

	{"text_from", []string{"whole", "start"}, "right(whole, length(whole) + 1 - to_index(floor(start), length(whole)))"},
	{"substring", []string{"whole", "start", "size"}, "left(text_from(whole, start), floor(size))"},
	{"text_before", []string{"whole", "part"}, "left(whole, find(whole, part) - 1)"},
	{"text_after", []string{"whole", "part"}, "if find(whole, part) = 0 then '' else right(whole, length(whole) + 1 - find(whole, part) - length(part))"},
	{"join_applicable", []string{"texts", "separator"}, "join(where(texts, applies(it)), if applies(separator) then separator else '')"},

	{"to_index", []string{"start", "size"}, "required(if required(start) = 0 or abs(start) > size then not_applicable else if start < 0 then size + start + 1 else start)"},
	{"sum_of", []string{"numbers"}, "required(if count(numbers) = 0 then not_applicable else sum(numbers))"},
	{"product_of", []string{"numbers"}, "required(if count(numbers) = 0 then not_applicable else product(numbers))"},
	{"items_from", []string{"items", "start"}, "items[to_index(start, count(items))..count(items)]"},
	{"sublist", []string{"items", "start", "size"}, "required(if required(size) < 0 or size > count(items_from(items, start)) then not_applicable else where(items_from(items, start), index <= size))"},
	{"splice", []string{"items", "start", "size", "added"}, "flatten([where(items, index < to_index(start, count(items))), added, where(items_from(items, start), index > size)])"},
	{"without_item", []string{"items", "start"}, "splice(items, start, 1, [])"},
	{"distinct_items", []string{"items"}, "where(items, item -> indexes(items, other -> are_equal(other, item))[1] = index)"},

	{"day_of_year", []string{"day"}, "day - date(year(day), 1, 1) + 1"},
	{"weekday_name", []string{"day"}, "['Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday', 'Sunday'][weekday(day)]"},
	{"month_name", []string{"day"}, "['January', 'February', 'March', 'April', 'May', 'June', 'July', 'August', 'September', 'October', 'November', 'December'][month(day)]"},
	{"calendar_months", []string{"first", "last"}, "12 * (year(last) - year(first)) + month(last) - month(first)"},
	{"complete_months", []string{"first", "last"}, "if first <= last then calendar_months(first, last) - (if day(last) < day(first) then 1 else 0) else calendar_months(first, last) + (if day(last) > day(first) then 1 else 0)"},
	{"whole_years", []string{"months"}, "round_down(months / 12, 0)"},
	{"remaining_months", []string{"months"}, "months - 12 * whole_years(months)"},
}
