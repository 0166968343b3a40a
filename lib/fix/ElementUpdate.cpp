#include "lib/fix/ElementUpdate.h"
#include "lib/fix/Mentions.h"
#include "clang/Basic/OperatorPrecedence.h"

using namespace clang;

namespace thrust_tidy {

static bool assigns(const Word &W) {
  return W.Kind == tok::plusplus || W.Kind == tok::minusminus ||
         getBinOpPrecedence(W.Kind, true, true) == prec::Assignment;
}

/// \p Words without the members and subscripts at their start.
static ArrayRef<Word> afterAccessors(ArrayRef<Word> Words) {
  while (Words.size() > 2) {
    if (Words[0].Kind == tok::period)
      Words = Words.drop_front(2);
    else if (const auto Close = Words[0].Kind == tok::l_square
                                    ? closingBracket(Words, 0)
                                    : std::nullopt)
      Words = Words.drop_front(*Close + 1);
    else
      break;
  }
  return Words;
}

/// Whether the words \p Range call a function or an object of the user's.
static bool callsUserCode(EditContext &Context, SourceRange Range) {
  return llvm::any_of(wordsReachedFrom(Context, Range), [&](const TokenRun &W) {
    const auto IsNamed = [&](const NamedDecl *D) {
      return D->getIdentifier() && D->getName() == W.text();
    };
    return ((W.after() == "(" || W.after() == "<") &&
            llvm::any_of(Context.code().functions(), IsNamed)) ||
           (W.after() == "(" &&
            llvm::any_of(Context.code().variables(), IsNamed));
  });
}

void updateThroughCopy(SourceRange Object, SourceRange Proxy, StringRef Type,
                       EditBuilder &Edits) {
  if (Object.getBegin().isMacroID() || Object.getEnd().isMacroID() ||
      Proxy.getBegin().isMacroID())
    return Edits.refuse("the code is in a macro");
  UserFiles &Files = Edits.context().Files;
  const ArrayRef<Word> Before = Files.wordsBefore(Object.getBegin());
  const ArrayRef<Word> After = Files.wordsFrom(Object.getEnd()).drop_front();
  const ArrayRef<Word> Rest =
      After.take_until([](const Word &W) { return W.Kind == tok::semi; });
  const ArrayRef<Word> Operation = afterAccessors(Rest);
  const bool StartsStatement =
      !Before.empty() &&
      llvm::is_contained({";", "{", "}", ")", "else"}, Before.back().Text);
  const auto Count = [&](tok::TokenKind Kind) {
    return llvm::count_if(Rest,
                          [Kind](const Word &W) { return W.Kind == Kind; });
  };
  if (!StartsStatement || Rest.size() == After.size() || Operation.empty() ||
      !assigns(Operation[0]) || Count(tok::l_paren) != Count(tok::r_paren) ||
      Count(tok::l_brace) != Count(tok::r_brace))
    return Edits.refuse("the statement is more than an assignment");

  const ArrayRef<Word> Element = Files.wordsIn(Edits.editable(Proxy));
  const auto Changes = [](const Word &W) {
    return assigns(W) || W.Kind == tok::l_paren;
  };
  if (Element.empty() || llvm::any_of(Element, Changes) ||
      llvm::count_if(Rest, assigns) > 1)
    return Edits.refuse("the element would be looked up twice, and may differ");
  if (llvm::any_of(
          Rest, [&](const Word &W) { return W.Text == Element.front().Text; }))
    return Edits.refuse("the statement uses another element too");
  if (callsUserCode(Edits.context(), {Rest.front().Loc, Rest.back().Loc}))
    return Edits.refuse("a call in the statement may change the element too");
  if (llvm::any_of(llvm::concat<const Word>(Element, Rest),
                   [](const Word &W) { return W.Text == "element"; }))
    return Edits.refuse("the statement already has an 'element'");

  const std::string Text = Edits.text(Proxy);
  const std::string Outer = "\n" + Files.indentation(Object.getBegin()).str();
  const std::string Inner = Outer + "  ";
  Edits.replace(Object, "{" + Inner + Type + " element = " + Text + ";" +
                            Inner + "element");
  Edits.insertAfter(SourceRange(After[Rest.size()].Loc),
                    Inner + Text + " = element;" + Outer + "}");
  Edits.markUnsafe();
}

} // namespace thrust_tidy
