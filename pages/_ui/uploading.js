// A menu that closes takes its uploader with it, and a file that is on its way is then lost.
// So a menu that is told to close during an upload does that when the file has arrived.

const MENU = '[data-testid="stPopoverBody"]';
const inMenu = (id) => document.querySelector(`${MENU} [data-testid="${id}"]`);

function guardMenus() {
  let isChosen = false; // A file is listed only once the server has said where to send it.
  let isClosing = false;
  const isUploading = () => isChosen || inMenu("stFileChipIconSpinner");

  const observer = new MutationObserver(() => {
    if (inMenu("stFileChip") || !inMenu("stFileUploader")) isChosen = false;
    if (isUploading()) return;
    observer.disconnect();
    if (isClosing && !inMenu("stFileChipIconError")) {
      setTimeout(() => document.dispatchEvent(new KeyboardEvent("keydown", { key: "Escape" })));
    }
    isClosing = false;
  });

  function begin({ target, dataTransfer }) {
    if (!target.closest?.(`${MENU} [data-testid="stFileUploaderDropzone"]`)) return;
    isChosen = (dataTransfer ?? target).files?.length > 0;
    observer.observe(document.body, { subtree: true, childList: true });
  }

  function postpone(event) {
    const closes = event.type === "click" ? !event.target.closest?.(MENU) : event.key === "Escape";
    if (!closes || !isUploading()) return;
    isClosing = true;
    event.preventDefault();
    event.stopPropagation();
  }

  for (const type of ["change", "drop"]) addEventListener(type, begin, true);
  for (const type of ["click", "keydown"]) addEventListener(type, postpone, true);
  return true;
}

window.slantwiseGuardsMenus ??= guardMenus();
