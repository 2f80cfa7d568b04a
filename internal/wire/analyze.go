package wire

import (
	"github.com/stemma-nlp/stemma/morph"
	pb "github.com/stemma-nlp/stemma/proto/stemma/v1"
)

// Analyze describes MorphologyService.Analyze.
var Analyze = &Method[string, morph.Reading, pb.AnalyzeRequest, pb.AnalyzeResponse]{
	Name:      pb.MorphologyService_Analyze_FullMethodName,
	ItemBytes: func(item string) int { return 2*FieldBytes + len(item) },
	EncodeRequest: func(h Header, items []string) *pb.AnalyzeRequest {
		return &pb.AnalyzeRequest{
			BatchId: h.BatchID, Language: h.Language, Top: h.top(), PredictOnly: h.PredictOnly,
			Items: encodeAll(items, func(m *pb.AnalyzeItem, item *string) { m.Word = *item }),
		}
	},
	DecodeRequest: func(r *pb.AnalyzeRequest) (Header, []string) {
		return header(r), decodeAll(r.Items, func(m *pb.AnalyzeItem) string { return m.Word })
	},
	EncodeResponse: func(id uint64, results []morph.Result[morph.Reading]) *pb.AnalyzeResponse {
		set := func(m *pb.AnalyzeResult, c []*pb.Reading, err *pb.ItemError) { m.Candidates, m.Error = c, err }
		return &pb.AnalyzeResponse{BatchId: id, Results: encodeResults(results, encodeReading, set)}
	},
	DecodeResponse: func(r *pb.AnalyzeResponse) (uint64, []morph.Result[morph.Reading]) {
		return r.BatchId, decodeResults(r.Results, (*pb.AnalyzeResult).GetCandidates, decodeReading)
	},
}

func encodeReading(m *pb.Reading, r *morph.Reading) {
	m.Lemma, m.Upos, m.Xpos, m.Feats = r.Lemma, r.UPOS, r.XPOS, r.Feats
	m.Probability, m.Source = r.Probability, string(r.Source)
}

func decodeReading(m *pb.Reading) morph.Reading {
	return morph.Reading{
		Lemma: m.GetLemma(), UPOS: m.GetUpos(), XPOS: m.GetXpos(), Feats: m.GetFeats(),
		Probability: m.GetProbability(), Source: morph.Source(m.GetSource()),
	}
}
