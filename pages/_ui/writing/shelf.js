// The browser's own storage, which may be full, switched off, or written by another release.

const shelf = {
  PREFIX: "slantwise.",
  VERSION: 1,

  get(name, area = "localStorage") {
    try {
      const { version, value } = JSON.parse(window[area].getItem(this.PREFIX + name));
      return version === this.VERSION ? value : null;
    } catch {
      return null;
    }
  },

  // Null removes the entry. Gives whether it worked.
  set(name, value, area = "localStorage") {
    try {
      if (value === null) window[area].removeItem(this.PREFIX + name);
      else window[area].setItem(this.PREFIX + name, JSON.stringify({ version: this.VERSION, value }));
      return true;
    } catch {
      return false;
    }
  },

  names(start = "") {
    try {
      const keys = Object.keys(localStorage).filter((key) => key.startsWith(this.PREFIX + start));
      return keys.map((key) => key.slice(this.PREFIX.length));
    } catch {
      return [];
    }
  },
};
