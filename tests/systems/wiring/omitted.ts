import { daylight, type Frame, type Prepared } from 'tidelight';

export const wire = (frame: Frame, { air, skyLight }: Prepared) => daylight(frame, { air, skyLight });
