package morph

// PackInfo describes one loaded pack.
type PackInfo struct {
	Language string
	// Version is a digest of the pack's content, fit to cite.
	Version string
	// Components name what the pack holds, such as "derive", sorted.
	Components []string
	// Relations are those that Derive accepts.
	Relations []Relation
	// Credits list the data that the pack was trained from.
	Credits []Credit
}

// A Credit names a data set and the licence that it came under.
type Credit struct {
	Name    string `json:"name"`
	Licence string `json:"licence,omitempty"`
	URL     string `json:"url,omitempty"`
}
