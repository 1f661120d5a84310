import { offerCopies } from "../listings.js";

offerCopies();
