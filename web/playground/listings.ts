/** Works the button that copies each listing. The examples and the games run their own scripts. */
export function offerCopies(): void {
  for (const listing of document.querySelectorAll(".listing")) {
    const [button, code] = [listing.querySelector("button")!, listing.querySelector("code")!];
    button.addEventListener("click", () => {
      getSelection()?.selectAllChildren(code);
      // A page that is not served securely has no clipboard, and then the selection is there to copy by hand.
      void navigator.clipboard?.writeText(code.textContent).then(() => (button.textContent = "Copied"));
    });
    button.addEventListener("blur", () => (button.textContent = "Copy"));
  }
}
