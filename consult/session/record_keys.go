package session

import (
	"slices"

	"idss/kb"
	"idss/kb/value"
)

// A list with a KeyField has computed records. Answers are stored by index, so each answered record
// also stores its key. When another answer changes the keys, the stored records move to match.

// alignKeyedLists moves the stored records of each keyed list to the current indexes of their keys.
// The caller must then reset Eval.
func (sess *Session) alignKeyedLists() {
	for _, list := range sess.Base.Root.Questions {
		if list.KeyField == nil || !getItem(sess.answers, list.Slot).IsList() {
			continue
		}
		records := sess.answers[list.Slot].Items()
		keys, ok := sess.computeRecordKeys(list)
		if ok && !hasUnkeyedSurplus(records, len(keys), list.KeyField.Slot) {
			sess.answers = withItem(sess.answers, list.Slot, value.NewRawList(alignRecords(records, keys, list.KeyField.Slot)))
		}
	}
}

// computeRecordKeys returns the key at each index of list, or false if one is not concrete. It
// leaves Eval without the answer to list.
func (sess *Session) computeRecordKeys(list *kb.Fact) (keys []value.Value, ok bool) {
	sess.invalidateCaches()
	sess.Eval.Reset(withItem(sess.answers, list.Slot, value.Value{}), sess.overrides)
	ref := sess.Eval.Root.Ref(list)
	if !ref.Value().IsList() {
		return nil, false
	}
	for _, record := range ref.Records() {
		key := record.Ref(list.KeyField).Value()
		if !key.IsConcrete() {
			return nil, false
		}
		keys = append(keys, key)
	}
	return keys, true
}

// hasUnkeyedSurplus reports whether records were given by index alone, and are more than length.
// They are left to fail the validation of the list's length.
func hasUnkeyedSurplus(records []value.Value, length, keySlot int) bool {
	return len(records) > length && !slices.ContainsFunc(records, func(record value.Value) bool {
		return getItem(record.Items(), keySlot).IsConcrete()
	})
}

// alignRecords returns one record for each of keys: the one of records that has that key in keySlot,
// or else an empty one. A record that has answers and no key takes the key at its index.
func alignRecords(records, keys []value.Value, keySlot int) []value.Value {
	recordsByKey := map[string][]value.Value{}
	for index, record := range records {
		fields := record.Items()
		key := getItem(fields, keySlot)
		if !key.IsConcrete() {
			if len(fields) == 0 || index >= len(keys) {
				continue
			}
			key = keys[index]
			record = value.NewRawList(withItem(fields, keySlot, key))
		}
		recordsByKey[key.Text()] = append(recordsByKey[key.Text()], record)
	}
	aligned := resizeRecords(nil, len(keys))
	for index, key := range keys {
		if matches := recordsByKey[key.Text()]; len(matches) > 0 {
			aligned[index] = matches[0]
			recordsByKey[key.Text()] = matches[1:]
		}
	}
	return aligned
}
