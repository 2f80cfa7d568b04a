package wire

import (
	"github.com/stemma-nlp/stemma/morph"
	pb "github.com/stemma-nlp/stemma/proto/stemma/v1"
)

// Inflect describes MorphologyService.Inflect.
var Inflect = &Method[morph.InflectItem, morph.Inflection, pb.InflectRequest, pb.InflectResponse]{
	Name:      pb.MorphologyService_Inflect_FullMethodName,
	ItemBytes: func(item morph.InflectItem) int { return 4*FieldBytes + len(item.Lemma) + len(item.Features) },
	EncodeRequest: func(h Header, items []morph.InflectItem) *pb.InflectRequest {
		return &pb.InflectRequest{
			BatchId: h.BatchID, Language: h.Language, Top: h.top(), PredictOnly: h.PredictOnly,
			Items: encodeAll(items, func(m *pb.InflectItem, item *morph.InflectItem) {
				m.Lemma, m.Features, m.Paradigm, m.Reinflect = item.Lemma, item.Features, item.Paradigm, item.Reinflect
			}),
		}
	},
	DecodeRequest: func(r *pb.InflectRequest) (Header, []morph.InflectItem) {
		return header(r), decodeAll(r.Items, func(m *pb.InflectItem) morph.InflectItem {
			return morph.InflectItem{Lemma: m.Lemma, Features: m.Features, Paradigm: m.Paradigm, Reinflect: m.Reinflect}
		})
	},
	EncodeResponse: func(id uint64, results []morph.Result[morph.Inflection]) *pb.InflectResponse {
		set := func(m *pb.InflectResult, c []*pb.Inflection, err *pb.ItemError) { m.Candidates, m.Error = c, err }
		return &pb.InflectResponse{BatchId: id, Results: encodeResults(results, encodeInflection, set)}
	},
	DecodeResponse: func(r *pb.InflectResponse) (uint64, []morph.Result[morph.Inflection]) {
		return r.BatchId, decodeResults(r.Results, (*pb.InflectResult).GetCandidates, decodeInflection)
	},
}

func encodeInflection(m *pb.Inflection, f *morph.Inflection) {
	m.Form, m.Lemma, m.Upos, m.Xpos, m.Feats, m.Inferred = f.Form, f.Lemma, f.UPOS, f.XPOS, f.Feats, f.Inferred
	m.Probability, m.Source = f.Probability, string(f.Source)
}

func decodeInflection(m *pb.Inflection) morph.Inflection {
	return morph.Inflection{
		Form: m.Form, Lemma: m.Lemma, UPOS: m.Upos, XPOS: m.Xpos, Feats: m.Feats, Inferred: m.Inferred,
		Probability: m.Probability, Source: morph.Source(m.Source),
	}
}
